"""Fits small networks and stores them in the form that models.network reads."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from meetsum_core.common.arrays import Bools
from meetsum_core.models import Arrays
from meetsum_core.models.network import standardized


def fit_networks(
    networks: Sequence[Any],
    matrix: NDArray[Any],
    target: NDArray[Any],
    weights: NDArray[Any] | None = None,
    ignored: Bools | bool = False,
) -> Arrays:
    """Fits scikit-learn's MLPs, without the `ignored` columns, into one network that gives their mean."""
    mean = matrix.mean(axis=0, dtype=float).astype(np.float32)
    spread = np.where(ignored, np.inf, matrix.std(axis=0, dtype=float) + 1e-6).astype(np.float32)
    inputs = standardized(matrix, mean, spread)
    # They stop after a few passes on purpose: the labels are noisy, and more would learn the noise.
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        for network in networks:
            network.fit(inputs, target, weights)
    fitted = {
        "hidden": np.hstack([network.coefs_[0] for network in networks]),
        "hidden_bias": np.concatenate([network.intercepts_[0] for network in networks]),
        "output": np.concatenate([network.coefs_[1][:, 0] for network in networks]) / len(networks),
        "output_bias": np.mean([network.intercepts_[1] for network in networks], axis=0),
    }
    stored = {"mean": mean, "spread": spread} | {name: values.round(6) for name, values in fitted.items()}
    return {f"network_{name}": values.astype(np.float32) for name, values in stored.items()}
