"""MMR's lambda, chosen as in the n-best paper: by ROUGE-2 at 18% on the dev meetings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from meetsum_core.errors import InputError
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.models import Arrays, Models
from meetsum_core.settings import Size
from meetsum_core.training.data import fitting_names, open_cases

_LAMBDAS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def meetings() -> list[str]:
    return fitting_names("icsi", "dev")


def listed(names: Sequence[str], lists: Path) -> list[str]:
    if found := [name for name in names if (lists / f"{name}.nbest").is_file()]:
        return found
    raise InputError(f"{lists} holds no M.nbest file of an ICSI dev meeting, such as Bed008.nbest")


def fit(names: Sequence[str], models: Models, lists: Path | None = None) -> Arrays:
    """On the mapped human words, over several depths of real lists. Derived alternatives have no say."""
    depths, totals = (1, 2, 5, 10) if lists else (1,), dict.fromkeys(_LAMBDAS, 0.0)
    for case in open_cases(names, models, lists):
        scorer = SummaryScorer(case.meeting, case.annotations)
        for weight, depth in product(_LAMBDAS, depths):
            tried = replace(
                case.sides[-1], method="mmr", nbest=depth, size=Size(0.18), relevance_weight=weight
            )
            totals[weight] += scorer.score_indices(case.analysis.view(tried).chosen).rouge_2
    return {"weights": np.array([max(totals, key=totals.__getitem__)])}
