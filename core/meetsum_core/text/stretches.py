"""Sums over the talk around each utterance."""

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, running_totals
from meetsum_core.text.document import Document


class Stretches:
    """Measured in words, so that dialogue acts, sentences and whole turns give alike results."""

    def __init__(self, document: Document) -> None:
        self._middles = np.cumsum(document.sizes) - document.sizes / 2
        self._edges: dict[tuple[int, int], tuple[Ints, Ints]] = {}

    def total(self, values: Floats, first: int, last: int) -> Floats:
        """For each utterance, the sum of the rows that lie from `first` to `last` words after it."""
        if (first, last) not in self._edges:
            self._edges[first, last] = (
                np.searchsorted(self._middles, self._middles + first),
                np.searchsorted(self._middles, self._middles + last, side="right"),
            )
        lower, upper = self._edges[first, last]
        totals = running_totals(values)
        sums: Floats = totals[upper] - totals[lower]
        return sums
