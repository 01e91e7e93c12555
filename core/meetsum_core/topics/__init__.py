"""Cuts a meeting into topics where the encoder expects one to open."""

from itertools import pairwise

import numpy as np

from meetsum_core.common.arrays import divide, ranges, sum_by
from meetsum_core.encoder.encoding import Encoding, LineOutput
from meetsum_core.meeting import Chapter
from meetsum_core.text.document import Document

PART = "topics"
_USUAL_ROOM = 300  # half the harmonic mean of the words on either side of a cut


def find_chapters(
    document: Document, encoding: Encoding, reach: float, least: float, impatience: float
) -> tuple[Chapter, ...]:
    """Labellers place one change a few lines apart, so the lines within `reach` words vouch for each other.

    A cut needs a chance of `least` from them all; by `impatience`, less where it parts a long stretch in the
    middle. Each recording starts a topic too.
    """
    pairs = enumerate(pairwise(document.utterances), 1)
    firsts = [0, *(row for row, (one, other) in pairs if one.recording != other.recording)]
    place, total = np.cumsum(document.sizes) - document.sizes, document.sizes.sum()
    start, stop = np.searchsorted(place, place - reach, "right"), np.searchsorted(place, place + reach)
    row, near = np.repeat(np.arange(len(place)), stop - start), ranges(start, stop - start)
    closeness = 1 - abs(place[row] - place[near]) / reach
    chances = encoding.chances[LineOutput.OPENS_TOPIC].copy()
    is_free = (document.sizes > 0) & (total - place >= reach / 2)
    new = firsts
    while True:
        for first in new:
            chances[start[first] : stop[first]] = 0
            is_free &= abs(place - place[first]) >= reach / 2
        support = sum_by(row, closeness * chances[near], len(place)) * is_free
        edges = np.append(np.sort(place[firsts]), total)
        after = np.searchsorted(edges[:-1], place, "right")
        before, behind = place - edges[after - 1], edges[after] - place
        support *= (divide(before * behind, before + behind) / _USUAL_ROOM) ** impatience
        if support.max() < least:
            return tuple(map(Chapter, sorted(firsts)))
        # The likeliest single line of the stretch, since a topic should open with its own first words.
        around = slice(start[support.argmax()], stop[support.argmax()])
        new = [int(around.start + np.argmax((chances[around] + 1e-9) * support[around]))]
        firsts = firsts + new
