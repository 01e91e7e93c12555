"""Copies of a corpus meeting that are cut as users' files are and not into DAs, to train and to test on."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from meetsum_core.common.lazy import LazySequence
from meetsum_core.meeting import Hypothesis, Meeting, Utterance
from meetsum_core.text.function_words import FILLERS
from meetsum_core.text.words import tokenize

_PAUSE = 0.15  # seconds; gives the n-best paper's three segments to four DAs on the ICSI dev meetings
_LONGEST_PAUSE = 2.0  # within a sentence
_FINISHED = re.compile(r"[.?!]\"?$")

Origins = list[tuple[int, ...]]  # the positions of the DAs that make up each line of a copy


def as_pause_segments(meeting: Meeting) -> tuple[Meeting, Origins]:
    """Joins a speaker's DAs where no pause parts them, as a recognizer does."""

    def goes_on(before: Utterance, after: Utterance) -> bool:
        return before.end is not None and after.start is not None and after.start - before.end < _PAUSE

    def hypotheses(place: int) -> tuple[Hypothesis, ...]:
        """Each joins those of one rank; a DA with a shorter list gives its best."""
        lists = [asr.lists[index] for index in origins[place] if asr and asr.lists[index]]
        ranks = range(max(map(len, lists), default=0))
        return tuple(Hypothesis(" ".join(one[r if r < len(one) else 0].text for one in lists)) for r in ranks)

    said, asr = meeting.utterances, meeting.asr
    origins = _grouped(said, range(len(said)), goes_on)
    joined = tuple(
        replace(said[group[0]], text=" ".join(said[index].text for index in group), end=said[group[-1]].end)
        for group in origins
    )
    recognized = asr and replace(asr, lists=LazySequence(len(origins), hypotheses))
    return replace(meeting, utterances=joined, asr=recognized, chapters=()), origins


def as_captions(meeting: Meeting, *, speakers: bool = True, times: bool = True) -> tuple[Meeting, Origins]:
    """Fillers and stutters go, and DAs merge into sentences."""

    def goes_on(before: Utterance, after: Utterance) -> bool:
        return not _FINISHED.search(before.text) and (after.start or 0) - (before.end or 0) < _LONGEST_PAUSE

    said, sentences = meeting.utterances, []
    texts = [_fluent(utterance.text) for utterance in said]
    origins = _grouped(said, (index for index, text in enumerate(texts) if text), goes_on)
    for group in origins:
        first, text = said[group[0]], " ".join(texts[index] for index in group)
        text = text[0].upper() + (text if _FINISHED.search(text) else f"{text.rstrip(',')}.")[1:]
        speaker = first.speaker if speakers else None
        start, end = (first.start, said[group[-1]].end) if times else (None, None)
        sentences.append(replace(first, text=text, speaker=speaker, start=start, end=end))
    return Meeting(meeting.name, tuple(sentences)), origins


def _grouped(
    said: Sequence[Utterance], indices: Iterable[int], goes_on: Callable[[Utterance, Utterance], bool]
) -> Origins:
    origins: Origins = []
    latest: dict[str | None, int] = {}
    for index in indices:
        place = latest.get(said[index].speaker)
        if place is None or not goes_on(said[origins[place][-1]], said[index]):
            place = latest[said[index].speaker] = len(origins)
            origins.append(())
        origins[place] += (index,)
    return origins


def _fluent(text: str) -> str:
    kept: list[str] = []
    last: list[str] = []
    for piece in text.replace("—", " ").split():
        words = tokenize(piece)
        is_fragment = len(piece) == 1 and piece.islower() and piece != "a"
        if words and words != last and not is_fragment and not FILLERS.issuperset(words):
            kept.append(piece)
            last = words
    return " ".join(kept)
