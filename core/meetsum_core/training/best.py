"""Fits `best`: ridge regression on cue phrases, then a few small networks stacked on its held-out scores."""

import warnings
from collections.abc import Collection, Sequence

import numpy as np
from scipy.sparse import vstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor

from meetsum_core.arrays import Floats
from meetsum_core.models import Arrays, Models
from meetsum_core.summarize.best.model import WORDING, standardized, wording
from meetsum_core.training.best_examples import Example, examples
from meetsum_core.training.data import fitting_names
from meetsum_core.training.held_out import fold_of

_FOLDS = 5
_NETWORKS = 4
_ROWS_SEEN = 650_000  # a few passes only: the labels are noisy, and more would learn the noise
_TARGET_SCALE = 3


def meetings() -> list[str]:
    return fitting_names(None, "train", "dev")


def fit(names: Sequence[str], models: Models) -> Arrays:
    return fit_examples(list(examples(names, models)))


def fit_examples(data: Sequence[Example], without: Collection[str] = ()) -> Arrays:
    """`without` names groups of signals to leave out, to see what each adds."""
    folds = [fold_of(example.meeting, _FOLDS) for example in data]
    held_out = {
        fold: _fit_phrases([example for example, other in zip(data, folds, strict=True) if other != fold])
        for fold in sorted(set(folds))
    }
    signals = [
        example.signals | {WORDING: wording(example.phrases @ held_out[fold])}
        for example, fold in zip(data, folds, strict=True)
    ]
    matrix = np.vstack([np.hstack(list(groups.values()), dtype=np.float32) for groups in signals])
    left_out = np.concatenate([[name in without] * group.shape[1] for name, group in signals[0].items()])
    mean = matrix.mean(axis=0, dtype=float).astype(np.float32)
    spread = np.where(left_out, np.inf, matrix.std(axis=0, dtype=float) + 1e-6).astype(np.float32)
    target = np.concatenate([example.worth for example in data], dtype=np.float32) * _TARGET_SCALE
    weights = np.concatenate([example.weights for example in data], dtype=np.float32)
    inputs = standardized(matrix, mean, spread)
    networks = [_fit_network(inputs, target, weights, seed) for seed in range(_NETWORKS)]
    # Side by side, the networks are one wide network whose output is their mean.
    return {
        "phrases": _fit_phrases(data).round(4).astype(np.float16),
        "mean": mean,
        "spread": spread,
        "hidden": np.hstack([network.coefs_[0] for network in networks]).round(6),
        "hidden_bias": np.concatenate([network.intercepts_[0] for network in networks]).round(6),
        "output": np.concatenate([n.coefs_[1][:, 0] for n in networks]).round(6)
        / (_NETWORKS * _TARGET_SCALE),
    }


def _fit_phrases(data: Sequence[Example]) -> Floats:
    model = Ridge(20, solver="sparse_cg", tol=1e-3).fit(
        vstack([example.phrases for example in data]),
        np.concatenate([example.chance for example in data]),
        np.concatenate([example.weights for example in data]),
    )
    weights: Floats = model.coef_
    return weights


def _fit_network(inputs: Floats, target: Floats, weights: Floats, seed: int) -> MLPRegressor:
    passes = min(max(round(_ROWS_SEEN / len(inputs)), 2), 8)
    network = MLPRegressor(
        hidden_layer_sizes=(64,), alpha=6, batch_size=512, max_iter=passes, random_state=seed
    )
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        return network.fit(inputs, target, weights)
