"""From heard words to sentences, each with its likeliest readings."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import groupby, pairwise
from statistics import fmean

from meetsum_core.common.speech import HeardWord, Rival
from meetsum_core.ingest.nbest import hypothesis_of
from meetsum_core.ingest.segments import Segment, Word, words_of
from meetsum_core.ingest.sentences import find_cuts, is_punctuated
from meetsum_core.meeting import MADE_DEPTH, Hypothesis

_Path = tuple[float, tuple[Word, ...]]  # the odds of a reading against the best, and its words


def sentences(heard: Sequence[HeardWord], speakers: Sequence[str | None]) -> Iterator[Segment]:
    for speaker, turn in groupby(zip(heard, speakers, strict=True), key=lambda pair: pair[1]):
        words = [word for word, _ in turn]
        whole = Segment([Word(f"{word.text} ", None, word.start, word.end) for word in words])
        for first, last in pairwise(find_cuts([whole], is_punctuated([whole]))):
            yield _sentence(words[first:last], speaker)


def _sentence(words: Sequence[HeardWord], speaker: str | None) -> Segment:
    """Paths through the words and their rivals. Each has the best one's confidence, times its odds."""
    paths: list[list[_Path]] = [[(1.0, ())], *([] for _ in words)]
    best: list[Word] = []
    for at, word in enumerate(words):
        reached = nlargest(MADE_DEPTH, paths[at], key=lambda path: path[0])
        best += words_of(word.text, speaker, word.start, word.end, word.confidence)
        for text, span, odds in (Rival(word.text, 1, 1.0), *word.rivals):
            if at + span <= len(words):
                added = tuple(words_of(text, score=word.confidence * odds))
                paths[at + span] += [(so_far * odds, said + added) for so_far, said in reached]
    score = fmean(word.confidence for word in words)
    readings: dict[str, Hypothesis] = {}
    for odds, said in [(1.0, tuple(best)), *nlargest(MADE_DEPTH, paths[-1], key=lambda path: path[0])]:
        if said:
            reading = hypothesis_of(said, score * odds)
            readings.setdefault(reading.text.casefold(), reading)
    return Segment(best, new_turn=True, score=score, alternatives=tuple(readings.values())[1:MADE_DEPTH])
