"""Finds where a meeting's topics begin."""

from bisect import bisect, insort
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from meetsum_core.arrays import divide, sum_by
from meetsum_core.meeting import Chapter
from meetsum_core.models import Models
from meetsum_core.text.document import Document

_REACH = 400  # words


def find_chapters(document: Document, models: Models) -> Sequence[Chapter]:
    """Cuts where the fewest terms are said on both sides."""
    place = np.cumsum(document.sizes) - document.sizes
    row, term, _ = document.term_counts
    order = np.argsort(term, kind="stable")
    row, term = row[order], term[order]
    linked = (term[1:] == term[:-1]) & (place[row[1:]] - place[row[:-1]] < _REACH)
    opened, closed = (sum_by(rows + 1, linked, len(document) + 1) for rows in (row[:-1], row[1:]))
    total = int(document.sizes.sum())
    cohesion = divide(np.cumsum(opened - closed)[:-1], np.minimum(np.minimum(place, total - place), _REACH))
    pairs = enumerate(pairwise(document.utterances), 1)
    firsts = [0, *(index for index, (one, other) in pairs if one.recording != other.recording)]
    edges = [*place[firsts].tolist(), total + 1]
    for index in np.argsort(cohesion, kind="stable").tolist():
        after = bisect(edges, place[index])
        if min(place[index] - edges[after - 1], edges[after] - place[index]) >= 10 * total**0.5 + 50:
            insort(edges, int(place[index]))
            firsts.append(index)
    return tuple(map(Chapter, sorted(firsts)))
