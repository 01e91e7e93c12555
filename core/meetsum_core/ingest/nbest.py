"""Cuts and joins n-best lists, so that they follow their 1-best into other utterances."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import fsum

from meetsum_core.common.lazy import LazySequence
from meetsum_core.ingest.alignment import places_among
from meetsum_core.ingest.segments import Segment, Word, split_pieces, text_of
from meetsum_core.meeting import MAX_DEPTH, Hypothesis, Recognition

Lists = Sequence[tuple[Hypothesis, ...]]  # an n-best list for each utterance
Span = tuple[int, int, int]  # a segment's position, and a range of its words
_unscored = lru_cache(maxsize=2**14)(Word)  # the readings of a phrase share most of their words


def segment_of(hypotheses: Sequence[Hypothesis]) -> Segment:
    """The first in words, with the rest as its alternatives."""
    best = hypotheses[0] if hypotheses else Hypothesis("")
    words = list(map(_unscored, split_pieces(best.text)))
    if best.word_scores:
        places = accumulate((word.text[-1].isspace() for word in words), initial=0)
        words = [Word(w.text, score=best.word_scores[at]) for w, at in zip(words, places, strict=False)]
    return Segment(words, score=best.score, alternatives=tuple(hypotheses[1:]))


def hypothesis_of(words: Sequence[Word], score: float | None) -> Hypothesis:
    """A word without a confidence takes the mean of the others, and so does the whole."""
    text = text_of(words)
    if (mean := _mean([word.score for word in words])) is None:
        return Hypothesis(text, score)
    scores = [mean if word.score is None else word.score for word in words]
    if len(spaced := text.split()) != len(scores):
        by_letter = iter([s for word, s in zip(words, scores, strict=True) for _ in word.text.rstrip()])
        scores = [_mean([next(by_letter) for _ in letters]) or 0.0 for letters in spaced]
    return Hypothesis(text, mean if score is None else score, tuple(scores))


def recognition(lists: Lists, origin: str, derived: bool = False) -> Recognition:
    return Recognition(tuple(lists), max([1, *map(len, lists)]), origin, derived)


def regrouped(
    segments: Sequence[Segment], runs: Sequence[Sequence[Span]], origin: str, derived: bool = False
) -> Recognition:
    """A list for each run of spans, worked out when first read: most views never need the alternatives."""
    rivals = [segment.alternatives[: MAX_DEPTH - 1] for segment in segments]

    @cache
    def aligned(position: int) -> list[tuple[Segment, Sequence[int]]]:
        """Each reading, with the place of each of its words among the best one's."""
        best, others = segments[position], (segment_of([rival]) for rival in rivals[position])
        return [(best, range(len(best.words))), *((x, places_among(x.words, best.words)) for x in others)]

    def readings(position: int, first: int, last: int) -> list[Segment]:
        if last - first == len(segments[position].words):
            return [segments[position], *(segment_of([rival]) for rival in rivals[position])]
        return [_part(reading, places, first, last) for reading, places in aligned(position)]

    def hypotheses(at: int) -> tuple[Hypothesis, ...]:
        match runs[at]:
            case [(position, 0, last)] if last == len(segments[position].words):
                return hypothesis_of(segments[position].words, segments[position].score), *rivals[position]
        return _joined([readings(*span) for span in runs[at]])

    lists, depth = LazySequence(len(runs), hypotheses), 1
    for at, run in enumerate(runs):
        if any(len(rivals[position]) >= depth for position, _, _ in run):
            depth = max(depth, len(lists[at]))
    return Recognition(lists, depth, origin, derived)


def _part(reading: Segment, places: Sequence[int], first: int, last: int) -> Segment:
    words = reading.words[bisect_left(places, first) : bisect_left(places, last)]
    mean = _mean([word.score for word in words])
    return Segment(words, score=reading.score if mean is None else mean)


def _joined(columns: Sequence[Sequence[Segment]]) -> tuple[Hypothesis, ...]:
    """Each rank joins that rank of each span, or its best if it has none."""
    distinct: dict[str, Hypothesis] = {}
    for rank in range(max(map(len, columns), default=0)):
        row = [column[rank if rank < len(column) else 0] for column in columns]
        words = [word for part in row for word in part.words]
        if (text := text_of(words)) and text not in distinct:
            distinct[text] = hypothesis_of(words, _mean([part.score for part in row for _ in part.words]))
    return tuple(distinct.values())


def _mean(scores: Sequence[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return round(fsum(known) / len(known), 9) if known else None
