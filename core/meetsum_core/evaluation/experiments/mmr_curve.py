"""MMR's ROUGE-2 at 18% of the words, which the n-best paper's summary experiments share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.experiments.study import Study
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.settings import DEPTHS, Settings, Size

MMR = Settings(method="mmr", size=Size(0.18))
DIFFERENCES = "The units are DAs, not pause-based segments, and stems stand in for lemmas."


def by_depth(method: str) -> list[Settings]:
    return [replace(MMR, method=method, transcript="asr", nbest=depth) for depth in DEPTHS]


class Curves(NamedTuple):
    """Each is inputs by meetings."""

    recognized: Floats  # ROUGE-2 of the words chosen
    mapped: Floats  # ROUGE-2 of the same DAs' human words
    mapped_share: Floats  # how much of the human transcript those are


def rouge_2(study: Study, cases: Sequence[Case], inputs: Sequence[Settings]) -> Curves:
    scores = []
    for case in study.each(cases):
        scorer = SummaryScorer(case.meeting, case.annotations)
        for view in map(case.analysis.view, inputs):
            share = scorer.sizes[list(view.chosen)].sum() / scorer.sizes.sum()
            scores.append((scorer.score(view).rouge_2, scorer.score_indices(view.chosen).rouge_2, share))
    return Curves(*np.reshape(scores, (len(cases), len(inputs), -1)).T)
