"""Where labellers put the edges of topics, from the NXT files."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, vstack
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from meetsum_core.common.arrays import Bools, Floats, Ints
from meetsum_core.corpus import catalog, nxt
from meetsum_core.errors import InputError
from meetsum_core.models import Arrays, Models
from meetsum_core.text.ngrams import BUCKETS
from meetsum_core.training.boosting import fit_trees
from meetsum_core.training.data import fitting_names
from meetsum_core.training.networks import fit_networks
from meetsum_core.training.topic_examples import FOLDS, Example, examples

_LEAST_UTTERANCES = 12  # that hold a cue, for it to get a weight
_AT_A_BOUNDARY, _CLEAR_OF_IT = 18, 40  # words
_ONE_IN = 4  # of the gaps that are clear of any boundary, the share that is learned from
_EPOCHS = 10


def meetings(nxt_path: Path) -> list[str]:
    """Those with topic labels, except the catalogue's that have Galley's: they are the test set."""
    allowed = set(fitting_names(None, "train", "dev")) - set(nxt.galley_names(nxt_path))
    return [
        name for name in nxt.meeting_names(nxt_path, "topic") if name in allowed or not catalog.find(name)
    ]


def fit(names: Sequence[str], models: Models, nxt_path: Path) -> Arrays:
    seen = examples(names, models, nxt_path)
    if len({example.fold for example in seen}) < FOLDS:
        raise InputError(f"{nxt_path} holds too few meetings with topics to fit on; {nxt.WHERE_TO_GET}")
    return fit_examples(seen)


def fit_examples(seen: Sequence[Example]) -> Arrays:
    """Cue words, then trees and a network over the gaps, which read the cues' out-of-fold scores."""
    cuts = np.cumsum([len(example.offset) for example in seen])[:-1]
    offset = np.concatenate([example.offset for example in seen])
    fold = np.concatenate([np.full(len(example.offset), example.fold) for example in seen])

    arrays, cues = _fit_cues(seen, offset, fold)
    matrix = np.vstack(
        [e.gaps.matrix(list(c)) for e, c in zip(seen, np.split(cues, cuts, axis=1), strict=True)]
    )
    return arrays | _fit_gaps(matrix, offset)


def _fit_cues(seen: Sequence[Example], offset: Ints, fold: Ints) -> tuple[Arrays, Floats]:
    shaped = ((e.gaps.ngrams, (len(e.offset), BUCKETS)) for e in seen)
    counts = vstack([csr_matrix((c.value, (c.row, c.column)), shape) for c, shape in shaped]).tocsr()
    buckets = np.flatnonzero(np.bincount(counts.indices) >= _LEAST_UTTERANCES)
    counts = counts[:, buckets]
    fine = np.concatenate([example.fine_offset for example in seen])
    # In the order of features.CUES.
    targets = ((fine >= 0) & (fine <= 5), (offset >= 0) & (offset < 60), (offset < 0) & (offset >= -30))
    has_words = counts.getnnz(axis=1) > 0

    def weights(target: Bools, among: Bools) -> Floats:
        rows = among & has_words & (target | (np.arange(len(target)) % 4 == 0))
        model = LogisticRegression(C=0.3, solver="liblinear", dual=True, tol=0.1, random_state=0)
        fitted: Floats = model.fit(counts[rows], target[rows]).coef_[0]
        return fitted

    scores = np.zeros((len(targets), len(fold)))
    for left_out in range(FOLDS):
        held = fold == left_out
        scores[:, held] = [counts[held] @ weights(target, ~held) for target in targets]
    final = np.array([weights(target, fold >= 0) for target in targets])
    return {"cue_buckets": buckets.astype(np.int32), "cue_weights": final.round(2).astype(np.float16)}, scores


def _fit_gaps(matrix: Floats, offset: Ints) -> Arrays:
    target = abs(offset) <= _AT_A_BOUNDARY
    rows = target | ((abs(offset) > _CLEAR_OF_IT) & (np.arange(len(offset)) % _ONE_IN == 0))
    matrix, target, unsampled = matrix[rows], target[rows], np.log(_ONE_IN)
    trees = fit_trees(
        matrix,
        target,
        depth=4,
        max_iter=120,
        min_samples_leaf=80,
        l2_regularization=50,
        max_bins=63,
        max_features=0.2,
    )
    network = MLPClassifier(
        (32,), alpha=0.3, batch_size=256, learning_rate_init=0.002, max_iter=_EPOCHS, random_state=0
    )
    arrays = trees | fit_networks([network], matrix, target)
    return arrays | {bias: arrays[bias] - unsampled for bias in ("trees_base", "network_output_bias")}
