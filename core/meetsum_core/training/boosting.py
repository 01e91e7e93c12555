"""Fits boosted trees and stores them in the form that models.trees reads."""

from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.models import Arrays


def fit_trees(
    matrix: Floats,
    target: Bools,
    *,
    depth: int = 5,
    **options: Any,
) -> Arrays:
    """A classifier. `options` go to scikit-learn. `matrix` may hold no NaN."""
    model = HistGradientBoostingClassifier(max_depth=depth, early_stopping=False, random_state=0, **options)
    model.fit(matrix.astype(np.float32), target)
    # scikit-learn has no public way to read these trees; a test compares the two predictions.
    trees = [predictors[0].nodes for predictors in model._predictors]
    leaves = 2**depth
    feature = np.zeros((len(trees), leaves), dtype=np.int16)
    threshold = np.zeros((len(trees), leaves), dtype=np.float32)
    leaf = np.zeros((len(trees), leaves), dtype=np.float32)
    for number, nodes in enumerate(trees):
        level = nodes[:1]
        while len(level) < leaves:
            places = slice(len(level), 2 * len(level))
            feature[number, places] = level["feature_idx"]
            threshold[number, places] = _rounded_down(level["num_threshold"])
            children = nodes[np.column_stack([level["left"], level["right"]])]
            # An early leaf stands in for both of its children.
            level = np.where(level["is_leaf"][:, None] == 1, level[:, None], children).ravel()
        leaf[number] = level["value"]
    return {
        "trees_feature": feature,
        "trees_threshold": threshold,
        "trees_leaf": leaf,
        "trees_base": np.array(model._baseline_prediction.item()),
    }


def _rounded_down(thresholds: Floats) -> Any:
    """To single precision, without moving any single-precision value to the other side."""
    single = thresholds.astype(np.float32)
    return np.where(single > thresholds, np.nextafter(single, np.float32(-np.inf)), single)
