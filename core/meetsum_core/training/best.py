"""Fits `best`: ridge regression on cue phrases, then a few small networks stacked on its held-out scores."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.sparse import vstack
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor

from meetsum_core.common.arrays import Floats
from meetsum_core.models import Arrays, Models
from meetsum_core.summarize.best.model import WORDING, wording
from meetsum_core.training.best_examples import Example, examples
from meetsum_core.training.data import fitting_names
from meetsum_core.training.held_out import fold_of
from meetsum_core.training.networks import fit_networks

_FOLDS = 5
_NETWORKS = 4
_ROWS_SEEN = 650_000
_TARGET_SCALE = 3  # to about the size of the networks' first outputs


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
    target = np.concatenate([example.worth for example in data], dtype=np.float32) * _TARGET_SCALE
    weights = np.concatenate([example.weights for example in data], dtype=np.float32)
    passes = min(max(round(_ROWS_SEEN / len(matrix)), 2), 8)
    networks = [
        MLPRegressor(hidden_layer_sizes=(64,), alpha=3, batch_size=512, max_iter=passes, random_state=seed)
        for seed in range(_NETWORKS)
    ]
    arrays = fit_networks(networks, matrix, target, weights, left_out)
    rescaled = {name: arrays[name] / _TARGET_SCALE for name in ("network_output", "network_output_bias")}
    return arrays | rescaled | {"phrases": _fit_phrases(data).round(4).astype(np.float16)}


def _fit_phrases(data: Sequence[Example]) -> Floats:
    model = Ridge(20, solver="sparse_cg", tol=1e-3).fit(
        vstack([example.phrases for example in data]),
        np.concatenate([example.chance for example in data]),
        np.concatenate([example.weights for example in data]),
    )
    weights: Floats = model.coef_
    return weights
