"""What words mean and how common they are in general English. tools/distil_vectors.py makes the table."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from meetsum_core.common.arrays import Floats, Ints
from meetsum_core.models import Arrays, Models, WordIndex
from meetsum_core.text.document import Document
from meetsum_core.text.layers import stem_words

PART = "vectors"

Vectors = NDArray[np.float32]


class WordTable:
    """An unknown word takes the row of its stem's commonest word, or else a row of zeros."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._keys = WordIndex(arrays["keys"])

    def vectors(self, words: Sequence[str]) -> Vectors:
        vectors: Vectors = self._arrays["vectors"][self._rows(words)] * self._arrays["steps"]
        return vectors

    def log_ranks(self, words: Sequence[str]) -> Floats:
        return np.log(self._arrays["ranks"][self._rows(words)], dtype=float)

    def _rows(self, words: Sequence[str]) -> Ints:
        places = self._keys.find(words)
        unknown = np.flatnonzero(places < 0)
        places[unknown] = self._keys.find(stem_words([words[place] for place in unknown.tolist()]))
        rows: Ints = self._arrays["rows"][places]
        return rows


def word_table(models: Models) -> WordTable:
    return models.load(PART, WordTable)


def word_vectors(document: Document, models: Models) -> Vectors:
    """A unit vector for each of the document's words, or zeros. The first dimensions hold the most."""
    return word_table(models).vectors(document.words)


def commonness(document: Document, models: Models) -> Floats:
    """Each word's log rank: 0 for "the", at most 4.6 for a function word, 10 for a rare or unknown one."""
    return word_table(models).log_ranks(document.words)
