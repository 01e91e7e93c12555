"""The speaker paper's classifier, for each set of levels and the paper's mix, on human and on ASR text."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from sklearn.linear_model import LogisticRegression

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.models import Arrays, Models
from meetsum_core.settings import LEVELS, PAPER_NORM
from meetsum_core.summarize.features import PaperFeatures, columns_of, mix_of
from meetsum_core.summarize.maxent import model_name
from meetsum_core.training.data import fitting_names, open_cases

NORMS = (*(levels for count in (1, 2, 3) for levels in combinations(LEVELS, count)), PAPER_NORM)


def meetings() -> list[str]:
    return fitting_names("icsi", "train")


def fit(names: Sequence[str], models: Models) -> Arrays:
    examples: dict[bool, list[tuple[PaperFeatures, Bools]]] = {False: [], True: []}
    for case in open_cases(names, models):
        for side in case.sides:
            features = case.analysis.features(side)
            examples[side.transcript == "asr"].append((features, case.in_summary[features.candidates]))
    return {
        model_name(norm, is_asr): fit_weights(
            np.vstack([features.matrix(columns_of(mix_of(norm, is_asr))) for features, _ in pairs]),
            np.concatenate([labels for _, labels in pairs]),
        )
        for is_asr, pairs in examples.items()
        for norm in NORMS
    }


def fit_weights(matrix: Floats, labels: Bools) -> Floats:
    """A weight for each column, then the intercept."""
    model = LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(matrix, labels)
    return np.append(model.coef_[0], model.intercept_).round(5)
