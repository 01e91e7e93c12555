"""Where the lines that written minutes link to lie, by section. Each meeting is also read as captions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Bools, Floats, Ints
from meetsum_core.corpus import catalog
from meetsum_core.corpus.captioned import as_captions
from meetsum_core.evaluation.minutes import SECTIONS, linked_starts
from meetsum_core.minutes.cues import Cues
from meetsum_core.minutes.features import plain_features
from meetsum_core.minutes.model import LEAST_WORDS, feature_matrix, phrase_counts
from meetsum_core.models import Arrays, Models, pack_words
from meetsum_core.text.document import Document
from meetsum_core.text.ngrams import BUCKETS
from meetsum_core.training.data import fitting_names, labelled
from meetsum_core.training.held_out import fold_of

_LEAST_USES = 10
_MOST_SKEW = 6  # a word that one corpus says this many times as often as the other belongs to its field
_NEAR_SECONDS = 10
_ICSI_WEIGHT = 0.15  # it has no action items, and files tasks under decisions
_UNLEARNED = -4.0  # the log odds of a section that no training meeting has


@dataclass(frozen=True)
class _Example:
    name: str
    is_icsi: bool
    document: Document
    distances: Floats  # utterances by sections: seconds to the nearest linked line


def meetings() -> list[str]:
    return fitting_names(None, "train", "dev")


def fit(names: Sequence[str], models: Models) -> Arrays:
    examples = list(_examples(names, models))
    general = _general_words(examples)
    masks = [np.array([word in general for word in example.document.words]) for example in examples]
    lengths = [len(example.document) for example in examples]
    distances = np.vstack([example.distances for example in examples])
    is_icsi = np.repeat([example.is_icsi for example in examples], lengths)
    long_enough = np.concatenate([example.document.sizes >= LEAST_WORDS for example in examples])
    usable = long_enough[:, None] & np.isfinite(distances)

    folds = np.repeat([fold_of(example.name) for example in examples], lengths)
    arrays, unseen = _fit_phrases(examples, masks, distances == 0, usable, folds)
    matrix = np.vstack(
        [
            feature_matrix(e.document, plain_features(e.document, Cues(e.document), models), by_wording)
            for e, by_wording in zip(examples, np.split(unseen, np.cumsum(lengths)[:-1]), strict=True)
        ]
    )
    limits = np.array([matrix[long_enough].min(axis=0), matrix[long_enough].max(axis=0)])
    fitted = np.array(
        [
            _fit_places(matrix[rows], near[rows], is_icsi[rows])
            for near, rows in zip((distances <= _NEAR_SECONDS).T, usable.T, strict=True)
        ]
    )
    return arrays | {
        "general": pack_words(sorted(general)),
        "limits": limits.round(4),
        "weights": fitted[:, :-1].round(4),
        "bases": fitted[:, -1].round(4),
    }


def _examples(names: Sequence[str], models: Models) -> Iterator[_Example]:
    icsi = set(catalog.names("icsi", *catalog.SPLITS))
    for name, example in zip(names, labelled(names, models), strict=True):
        meeting, document = example.analysis.meeting, example.analysis.document()
        linked = [np.array(linked_starts(meeting, example.annotations, section)) for section in SECTIONS]
        distances = np.column_stack(
            [np.abs(document.starts[:, None] - starts).min(axis=1, initial=np.inf) for starts in linked]
        )
        yield _Example(name, name in icsi, document, distances)
        captions, origins = as_captions(meeting)
        merged = np.array([distances[list(origin)].min(axis=0) for origin in origins])
        yield _Example(name, name in icsi, Analysis(captions, models=models).document(), merged)


def _general_words(examples: Sequence[_Example]) -> set[str]:
    corpora: defaultdict[bool, Counter[str]] = defaultdict(Counter)
    for example in examples[::2]:
        uses = np.bincount(example.document.layers[0].word).tolist()
        corpora[example.is_icsi].update(dict(zip(example.document.words, uses, strict=True)))
    words = sorted(set().union(*corpora.values()))
    counts = np.array([[corpus[word] for word in words] for corpus in corpora.values()])
    rates = counts / counts.sum(axis=1, keepdims=True)
    shared = (counts.min(axis=0) >= _LEAST_USES) & (rates.max(axis=0) < _MOST_SKEW * rates.min(axis=0))
    return {word for word, keep in zip(words, shared, strict=True) if keep}


def _fit_phrases(
    examples: Sequence[_Example], masks: Sequence[Bools], linked: Bools, usable: Bools, folds: Ints
) -> tuple[Arrays, Floats]:
    """The weights, and each utterance's log odds from weights that have not seen its meeting."""
    blocks = []
    for example, mask in zip(examples, masks, strict=True):
        row, bucket, value = phrase_counts(example.document, mask)
        blocks.append(sparse.csr_matrix((value, (row, bucket)), shape=(len(example.document), BUCKETS)))
    matrix = sparse.vstack(blocks).tocsr()
    buckets = np.flatnonzero(matrix.getnnz(axis=0) >= 2 * _LEAST_USES)
    matrix = matrix[:, buckets]
    sampled = usable & (linked | (np.arange(len(linked)) % 6 == 0)[:, None])  # few lines are linked

    def weights(section: int, rows: Bools) -> Floats:
        labels = linked[rows & sampled[:, section], section]
        if not labels.any():
            return np.append(np.zeros(len(buckets)), _UNLEARNED)
        model = LogisticRegression(C=0.6, solver="liblinear", dual=True, tol=0.1, random_state=0)
        model.fit(matrix[rows & sampled[:, section]], labels)
        return np.append(model.coef_[0], model.intercept_)

    unseen = np.zeros(linked.shape)
    for section in range(len(SECTIONS)):
        for fold in np.unique(folds):
            fitted = weights(section, folds != fold)
            unseen[folds == fold, section] = matrix[folds == fold] @ fitted[:-1] + fitted[-1]
    final = np.array([weights(section, folds >= 0) for section in range(len(SECTIONS))])
    return {
        "buckets": buckets.astype(np.int32),
        "phrase_weights": final[:, :-1].round(3).astype(np.float16),
        "phrase_bases": final[:, -1].round(3),
    }, unseen


def _fit_places(matrix: Floats, near: Bools, is_icsi: Bools) -> Floats:
    """A weight for each column, then the intercept. That is AMI's, as ICSI has one of its own."""
    if not near.any():
        return np.append(np.zeros(matrix.shape[1]), _UNLEARNED)
    mean, spread = matrix.mean(axis=0), matrix.std(axis=0).clip(0.1)
    model = LogisticRegression(C=0.002, solver="newton-cholesky", tol=1e-5)
    model.fit(
        np.column_stack([(matrix - mean) / spread, 10 * (is_icsi & ~is_icsi.all())]),
        near,
        np.where(is_icsi, _ICSI_WEIGHT, 1),
    )
    weights = model.coef_[0, :-1] / spread
    return np.append(weights, model.intercept_ - weights @ mean)
