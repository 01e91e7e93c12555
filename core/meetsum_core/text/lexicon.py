"""The papers' word statistics, counted on the ICSI training meetings."""

import numpy as np

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.models import Arrays, WordIndex
from meetsum_core.text.document import Document

PART = "words"
_STOP_WORDS = {"human": 250, "asr": 200}


class Lexicon:
    """Gives a value for every term of a document. An unknown term counts as seen once."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._index = WordIndex(arrays["terms"])

    def known(self, stems: list[str]) -> int:
        """How many of them were ever said."""
        return int((self._index.find(stems) >= 0).sum())

    def idf(self, document: Document, source: str) -> Floats:
        """`source` is one of settings.IDF_SOURCES."""
        table = f"{_side(document)}_{source}"
        counts = self._arrays[table][self._index.find(document.terms)]
        idf: Floats = np.log((self._arrays[f"{table}_total"] + 1) / np.maximum(counts, 1))
        return idf

    def is_stop(self, document: Document) -> Bools:
        """Whether a term is among those with the lowest inverse DA frequency."""
        counts = self._arrays[f"{_side(document)}_utterances"]
        stop = np.zeros(len(counts), dtype=bool)
        stop[np.argsort(-counts, kind="stable")[: _STOP_WORDS[_side(document)]]] = True
        return stop[self._index.find(document.terms)]


def _side(document: Document) -> str:
    return "asr" if document.is_asr else "human"
