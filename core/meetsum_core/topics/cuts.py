"""Chooses the boundaries that best suit the gaps' scores, the vocabulary and a topic's usual length."""

from bisect import bisect, insort
from typing import NamedTuple

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, logistic, ranges, running_totals
from meetsum_core.topics.features import Gaps

# Lengths are in words.
_APART = 60  # between candidates
_LONGEST = 9000  # only one endless utterance makes a longer topic
_MEETINGS = (2000, 15_000)  # in a shorter or longer one, topics change in number and not in length
_WINDOW = 700  # about half of a usual topic
_RICHNESS = (0.21, 0.235)  # distinct terms a word: in the corpora's loose talk; in councils and podcasts
_RICHNESS_WINDOW = 500
_CONCENTRATION = 1000  # how closely a topic's terms keep to the meeting's


class _Weights(NamedTuple):
    bonus: float  # for each cut, in log odds
    relative: float  # how far faint peaks count for more where none is strong
    calm: float  # for each stretch left whole that probably holds no boundary
    vocabulary: float
    too_short: float
    short: float  # this and _LONG are multiples of the root of the meeting's length
    too_long: float


# The gaps' scores were learned from loose talk, where a topic outlasts many shifts of vocabulary.
# The richer the talk, the less they suffice, and the more its vocabulary decides.
_LOOSE = _Weights(bonus=0.3, relative=0, calm=10, vocabulary=0, too_short=4, short=1, too_long=0)
_RICH = _Weights(bonus=1.3, relative=0.3, calm=0, vocabulary=0.05, too_short=7, short=2.6, too_long=1)
_LONG = 25.0
_SHIFT = -0.3  # from a peak's log odds to those of a boundary near it


def best_cuts(gaps: Gaps, log_odds: Floats, fixed: list[int]) -> list[int]:
    """The utterances that open a topic, by dynamic programming. `fixed` always do, and begin with 0."""
    rows, odds = _candidates(gaps, log_odds, fixed)
    places = np.append(gaps.place[rows], gaps.length)
    richness = _richness(gaps) if gaps.is_english else 1  # with no cue words, vocabulary must decide
    weights = _Weights(
        *(float(np.interp(richness, _RICHNESS, pair)) for pair in zip(_LOOSE, _RICH, strict=True))
    )
    strongest = np.sort(odds)[-max(gaps.length // 1800, 3) :].mean()
    gains = odds + weights.bonus - weights.relative * strongest
    scale = np.sqrt(np.clip(gaps.length, *_MEETINGS))
    cohesion = _Cohesion(gaps, rows)
    calm_from, calm_to = _calm(places, odds)
    stops = [*np.searchsorted(rows, fixed).tolist(), len(rows)]

    best, opener = np.append(0, np.full(len(rows), -np.inf)), np.zeros(len(places), dtype=np.intp)
    for start in range(len(rows)):
        reach = np.searchsorted(places, places[start] + _LONGEST, "right") - 1
        ends = np.arange(start + 1, max(min(reach, stops[bisect(stops, start)]), start + 1) + 1)
        lengths = (places[ends] - places[start]) / scale
        scores = best[start] + gains[start] - weights.too_short * np.exp(-lengths / weights.short)
        scores -= weights.too_long * (lengths / _LONG) ** 2
        is_wide = lengths * scale > _window(gaps.length)
        scores += weights.calm * (calm_to[ends] - calm_from[start]) * is_wide
        if weights.vocabulary:
            scores += weights.vocabulary * cohesion.gains(start, ends)
        better = ends[scores > best[ends]]
        best[better], opener[better] = scores[better - start - 1], start
    chosen = [opener[-1]]
    while chosen[-1]:
        chosen.append(opener[chosen[-1]])
    cuts: list[int] = rows[chosen[::-1]].tolist()
    return cuts


def _window(length: int) -> float:
    return min(_WINDOW, length / 14)


def _calm(places: Ints, odds: Floats) -> tuple[Floats, Floats]:
    """Running sums, to a topic's first window and to its last, of what each gains by holding no cut.

    A window gains the chance that it holds no boundary, less the chance that it does: this minimizes
    the expected Pk.
    """
    window, step = _window(places[-1]), 10
    starts = np.arange(0, places[-1] + step, step)
    log_none = running_totals(np.log1p(-logistic(odds + _SHIFT)))
    first, stop = (np.searchsorted(places[:-1], edge) for edge in (starts, starts + window))
    gains = 2 * np.exp(log_none[stop] - log_none[first]) - 1
    running = (np.cumsum(gains) - gains) * step / window
    return np.interp(places, starts, running), np.interp(places - window, starts, running)


def _candidates(gaps: Gaps, log_odds: Floats, fixed: list[int]) -> tuple[Ints, Floats]:
    """The peaks in meeting order, with their log odds."""
    # Labellers place one change a few utterances apart, so a gap's neighbours vouch for it.
    own = logistic(log_odds)
    chance = (own / 2 + gaps.total(own, -30, 30) / 10).clip(0.01, 0.97)
    chance[fixed] = 0.01
    places, rows = gaps.place.tolist(), list(fixed)
    edges = [*(places[row] for row in fixed), gaps.length]
    order = np.lexsort((-own, -chance))
    for row in order[gaps.document.sizes[order] > 0].tolist():
        after = bisect(edges, places[row])
        if min(places[row] - edges[after - 1], edges[after] - places[row]) >= _APART:
            rows.append(row)
            insort(edges, places[row])
    rows.sort()
    return np.array(rows), np.log(chance / (1 - chance))[rows]


def _richness(gaps: Gaps) -> float:
    row, term, _ = gaps.document.term_counts
    cells = gaps.place[row] // _RICHNESS_WINDOW * len(gaps.document.terms) + term
    return len(np.unique(cells)) / gaps.length


class _Cohesion:
    """The Dirichlet-multinomial segment model of Eisenstein and Barzilay (2008), centred on the meeting."""

    def __init__(self, gaps: Gaps, rows: Ints) -> None:
        row, self._term, _ = gaps.document.term_counts
        totals = np.bincount(self._term)
        self._expected = _CONCENTRATION * totals[self._term] / max(len(row), 1)
        self._earlier = np.empty(len(row))  # for each mention, how many its term has had
        self._earlier[np.argsort(self._term, kind="stable")] = ranges(np.zeros_like(totals), totals)
        self._firsts = np.append(np.searchsorted(row, rows), len(row))
        self._at_start = np.zeros(len(totals))

    def gains(self, start: int, ends: Ints) -> Floats:
        """How much likelier the terms from one candidate to others are as a topic than as the meeting's."""
        inside = slice(self._firsts[start], self._firsts[ends[-1]])
        term, earlier = self._term[inside], self._earlier[inside]
        self._at_start[term] = np.inf
        np.minimum.at(self._at_start, term, earlier)
        repeats = (earlier - self._at_start[term]) / self._expected[inside]
        steps = np.log((1 + repeats) / (1 + np.arange(len(term)) / _CONCENTRATION))
        gains: Floats = running_totals(steps)[self._firsts[ends] - inside.start]
        return gains
