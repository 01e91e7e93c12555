"""Words and word pairs as hashed features, for models that learn cue phrases."""

from zlib import crc32

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints, divide, sum_by
from meetsum_core.text.document import Counts, Document

BUCKETS = 1 << 17
_EDGE, _HIDDEN = 1, 2  # the start or end of an utterance; a word that may not be named


def ngram_counts(document: Document, nameable: Bools | None = None) -> Counts:
    """Expected counts by utterance and bucket; a cell may stand more than once, to be added up.

    Words that `nameable` marks False, such as those of one field, all count as the same word.
    """
    hashes = np.array([crc32(word.encode()) for word in document.words], dtype=np.intp)
    if nameable is not None:
        hashes = np.where(nameable, hashes, _HIDDEN)
    rows, buckets, values = [], [], []
    for share, layer in zip(document.shares, document.layers, strict=True):
        word, weight = hashes[layer.word], share[layer.row]
        previous = np.where(np.diff(layer.row, prepend=-1) == 0, np.roll(word, 1), _EDGE)
        closing = np.diff(layer.row, append=-1) != 0
        rows += [layer.row, layer.row, layer.row[closing]]
        buckets += [word, _pair(previous, word), _pair(word[closing], _EDGE)]
        values += [weight, weight, weight[closing]]
    return Counts(np.concatenate(rows), np.concatenate(buckets) % BUCKETS, np.concatenate(values))


def damped(counts: Counts, rows: int) -> Counts:
    """Each row over the root of its total, so that a long utterance does not win on length alone."""
    return counts._replace(
        value=divide(counts.value, np.sqrt(sum_by(counts.row, counts.value, rows))[counts.row])
    )


def linear_scores(counts: Counts, weights: Floats, rows: int) -> Floats:
    return sum_by(counts.row, counts.value * weights[counts.column], rows)


def _pair(first: Ints, second: Ints | int) -> Ints:
    return (first * 1_000_003 + second * 8191) >> 5
