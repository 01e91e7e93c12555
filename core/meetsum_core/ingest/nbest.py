"""Cuts and joins n-best lists, so that they follow their 1-best into other utterances."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from math import fsum
from typing import NamedTuple

from meetsum_core.common.lazy import LazySequence
from meetsum_core.ingest import pieces
from meetsum_core.ingest.alignment import align, keys
from meetsum_core.meeting import MAX_DEPTH, Hypothesis, Recognition


class SplitHypothesis(NamedTuple):
    """A hypothesis in pieces."""

    pieces: Sequence[str]
    scores: Sequence[float | None]
    score: float | None = None

    @classmethod
    def of(cls, hypothesis: Hypothesis) -> "SplitHypothesis":
        parts = pieces.split(hypothesis.text)
        scores: list[float | None] = [None] * len(parts)
        if hypothesis.word_scores:
            word = 0
            for at, part in enumerate(parts):
                scores[at] = hypothesis.word_scores[word]
                word += part[-1].isspace()
        return cls(parts, scores, hypothesis.score)

    def hypothesis(self) -> Hypothesis:
        """A word without a confidence takes the mean of the others, and so does the whole."""
        text = pieces.join(self.pieces)
        mean = _mean(self.scores)
        if mean is None:
            return Hypothesis(text, self.score)
        scores = [mean if score is None else score for score in self.scores]
        words = text.split()
        if len(words) != len(scores):
            by_letter = iter([s for part, s in zip(self.pieces, scores, strict=True) for _ in part.rstrip()])
            scores = [_mean([next(by_letter) for _ in word]) or 0.0 for word in words]
        return Hypothesis(text, mean if self.score is None else self.score, tuple(scores))


class HeardPhrase:
    """A stretch of speech with its readings. Positions count the pieces of the best one."""

    def __init__(self, best: SplitHypothesis, alternatives: Sequence[Hypothesis]) -> None:
        self.best = best
        self.alternatives = alternatives[: MAX_DEPTH - 1]

    def between(self, first: int, last: int) -> list[SplitHypothesis]:
        if (first, last) == (0, len(self.best.pieces)):
            return [self.best, *map(SplitHypothesis.of, self.alternatives)]
        return [_part(self.best, first, last)] + [
            _part(reading, bisect_left(places, first), bisect_left(places, last))
            for reading, places in self._aligned
        ]

    @cached_property
    def _aligned(self) -> list[tuple[SplitHypothesis, list[int]]]:
        best = keys(self.best.pieces) if self.alternatives else []
        readings = map(SplitHypothesis.of, self.alternatives)
        return [(reading, [place for place, _ in align(keys(reading.pieces), best)]) for reading in readings]


class Span(NamedTuple):
    phrase: HeardPhrase
    first: int
    last: int


def regrouped(spans: Sequence[Sequence[Span]], origin: str, derived: bool = False) -> Recognition:
    """A list for each run of spans, worked out when first read: most views never need the alternatives."""
    lists = LazySequence(len(spans), lambda at: _combine(spans[at]))
    depth = 1
    for at, run in enumerate(spans):
        if any(len(span.phrase.alternatives) >= depth for span in run):
            depth = max(depth, len(lists[at]))
    return Recognition(lists, depth, origin, derived)


def _combine(spans: Sequence[Span]) -> tuple[Hypothesis, ...]:
    """Each rank joins that rank of each span, or its best if it has none."""
    if len(spans) == 1 and spans[0].last - spans[0].first == len((phrase := spans[0].phrase).best.pieces):
        return (phrase.best.hypothesis(), *phrase.alternatives)
    columns = [span.phrase.between(span.first, span.last) for span in spans]
    distinct: dict[str, Hypothesis] = {}
    for rank in range(max(map(len, columns), default=0)):
        row = [column[rank if rank < len(column) else 0] for column in columns]
        joined = SplitHypothesis(
            [part for reading in row for part in reading.pieces],
            [score for reading in row for score in reading.scores],
            _mean([reading.score for reading in row for _ in reading.pieces]),
        ).hypothesis()
        if joined.text:
            distinct.setdefault(joined.text, joined)
    return tuple(distinct.values())


def recognition(lists: Sequence[tuple[Hypothesis, ...]], origin: str, derived: bool = False) -> Recognition:
    return Recognition(tuple(lists), max([1, *map(len, lists)]), origin, derived)


def _part(reading: SplitHypothesis, first: int, last: int) -> SplitHypothesis:
    scores = reading.scores[first:last]
    return SplitHypothesis(
        reading.pieces[first:last], scores, reading.score if _mean(scores) is None else _mean(scores)
    )


def _mean(scores: Sequence[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return round(fsum(known) / len(known), 9) if known else None
