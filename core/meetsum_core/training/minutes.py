"""The least score at which an item of each kind is listed."""

import numpy as np

from meetsum_core.common.arrays import divide, logistic
from meetsum_core.evaluation.labelled_scores import matches
from meetsum_core.minutes.items import key_lines
from meetsum_core.models import Arrays
from meetsum_core.results import Kind
from meetsum_core.training.calibration import Calibration

# A wrong item costs more than a missing one, so the best F is sought at no less than this precision.
_LEAST_PRECISION = {Kind.POINT: 0.5, Kind.DECISION: 0.55, Kind.ACTION: 0.62, Kind.PROBLEM: 0.33}
_CHOICES = np.arange(0.15, 0.6, 0.01)
_SMOOTHING = 0.05  # a few hundred items give a jagged curve


def fit(held_out: Calibration) -> Arrays:
    thresholds = dict.fromkeys(Kind, 0.3)
    for _ in range(2):  # the thresholds also settle which kind a doubtful item takes
        lowest = {kind: least / 2 for kind, least in thresholds.items()}
        scored: dict[Kind, list[tuple[float, bool]]] = {kind: [] for kind in Kind}
        for analysis, labels in held_out.labelled:
            found = list(key_lines(analysis.document(), analysis.encoding(), lowest))
            for kind in Kind:
                own = {index: score for other, index, score in found if other is kind}
                scored[kind] += zip(own.values(), map(bool, matches(own, labels.of(kind))), strict=True)
        for kind in Kind:
            score, is_right = np.array(scored[kind]).reshape(-1, 2).T
            listed = logistic((score - _CHOICES[:, None]) / _SMOOTHING * 2)
            wanted = sum(len(labels.of(kind)) for _, labels in held_out.labelled)
            if wanted:
                right, offered = listed @ is_right, listed.sum(axis=1)
                shortfall = (_LEAST_PRECISION[kind] - divide(right, offered)).clip(0)
                thresholds[kind] = _CHOICES[np.argmax(2 * right / (offered + wanted) - shortfall)]
    return {"weights": np.array(list(thresholds.values())).round(2)}
