"""Fits a large teacher, and then the small encoder on its judgement of every meeting as well as on labels."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from meetsum_core.common.jobs import Progress
from meetsum_core.models import Arrays
from meetsum_core.training.encoder.example import Example
from meetsum_core.training.encoder.export import export
from meetsum_core.training.encoder.fitting import Learner, Recipe

_TEACHER = Recipe(epochs=3, rate=6e-5, new_rate=7e-4, window=500, step_words=18_000)
_ALONE = Recipe(epochs=5)
_TAUGHT = Recipe(epochs=13, rate=3e-4, new_rate=1.2e-3, step_words=14_000)
_TRUST = 0.6  # in the teacher, where there is a label too


def fit_encoder(examples: Sequence[Example], teacher: str | None, folder: Path, progress: Progress) -> Arrays:
    labelled = [example for example in examples if not np.isnan(example.line_targets).all()]
    learner = Learner(replace(_TEACHER, pretrained=teacher) if teacher else _ALONE)
    learner.fit(labelled, progress)
    if teacher:
        judged = zip(examples, learner.predict(examples), strict=True)
        taught = [
            example.taught(said.lines[0].sigmoid().cpu().numpy(), said.words.sigmoid().cpu().numpy(), _TRUST)
            if example.is_real
            else example
            for example, said in judged
        ]
        learner = Learner(_TAUGHT)
        learner.fit(taught, progress)
    return export(learner, folder)
