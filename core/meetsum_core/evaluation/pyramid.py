"""The speaker paper's location-restricted Pyramid score."""

import numpy as np

from meetsum_core.common.arrays import Ints


class Pyramid:
    """Each word weighs as many references as hold its utterance."""

    def __init__(self, sizes: Ints, votes: Ints) -> None:
        self._sizes = sizes
        self._weights = sizes * votes
        self._best_total = np.cumsum(np.sort(np.repeat(votes, sizes))[::-1])

    def score(self, chosen: Ints) -> float:
        """The chosen utterances' weight, over the most that as many words could reach."""
        weight = self._weights[chosen].sum()
        return float(weight / self._best_total[self._sizes[chosen].sum() - 1]) if weight else 0.0
