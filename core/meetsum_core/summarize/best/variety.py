"""Keeps a summary from saying one thing twice."""

from collections import defaultdict

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.summarize.best.candidates import Candidates

_ALIKE = 0.7  # the share of two utterances' terms that both hold
_LOOKED_AT = 20  # earlier lines compared for each term, which keeps the time linear


def repeats(candidates: Candidates, order: Ints) -> list[int]:
    """The candidates whose terms are nearly those of one that comes earlier in `order`."""
    row, term, _ = candidates.terms
    rarest_first = term[np.lexsort((np.bincount(term)[term], row))].tolist()
    bounds = np.searchsorted(row, np.arange(len(candidates) + 1)).tolist()
    holding: defaultdict[int, list[set[int]]] = defaultdict(list)
    repeated = []
    for place in order.tolist():
        ordered = rarest_first[bounds[place] : bounds[place + 1]]
        terms = set(ordered)
        # Two sets that alike must share one of their rarest few terms.
        keys = ordered[: int(len(ordered) * (1 - _ALIKE)) + 1]
        earlier = (other for key in keys for other in holding[key][:_LOOKED_AT])
        if any(len(terms & other) >= _ALIKE * len(terms | other) for other in earlier):
            repeated.append(place)
        else:
            for key in keys:
                holding[key].append(terms)
    return repeated
