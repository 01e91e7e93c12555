"""What a transcript says, and nothing that an annotator added."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from meetsum_core.common.reprs import short_repr

MAX_DEPTH = 50
MADE_DEPTH = 20  # of the lists that the product makes itself


@dataclass(frozen=True, slots=True)
class Utterance:
    """A dialogue act, or a sentence of a user's file. Times are seconds from the meeting's start."""

    id: str
    text: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    recording: str | None = None  # set only where one file holds several


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One reading of an utterance by a recognizer. Confidences lie between 0 and 1."""

    text: str
    score: float | None = None
    word_scores: tuple[float, ...] | None = None  # one for each piece of text.split()


@dataclass(frozen=True)
class Recognition:
    """A recognizer's output: a list for each utterance, best first, empty where it heard nothing."""

    lists: Sequence[tuple[Hypothesis, ...]]  # may compute each list when first read
    depth: int  # the length of the longest list
    origin: str  # shown wherever these hypotheses or their scores are
    derived: bool = False  # the alternatives were made from the 1-best, not by the recognizer

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class Chapter:
    """A topic whose place is given, not found: it runs from an utterance to the next chapter."""

    first: int
    title: str | None = None


@dataclass(frozen=True)
class Meeting:
    name: str
    utterances: tuple[Utterance, ...]
    asr: Recognition | None = None
    has_human: bool = True  # False where the utterances' own text is the recognizer's 1-best
    title: str | None = None  # as the file states it
    date: datetime.date | None = None  # from the file, or else its name or its Zoom folder's
    chapters: tuple[Chapter, ...] = ()  # the file's own headings or agenda
    notices: tuple[str, ...] = ()  # what was guessed or repaired on the way in, for the user to know
    over_silence: frozenset[str] = frozenset()  # ids of lines where the recognizer doubts that anybody spoke
    path: Path | None = field(default=None, compare=False)  # of its file, by which saved edits know it
    encoding: str = field(default="utf-8", compare=False, repr=False)  # in which that was read

    __repr__ = short_repr

    @cached_property
    def speakers(self) -> tuple[str, ...]:
        """In the order in which they first speak."""
        return tuple(dict.fromkeys(u.speaker for u in self.utterances if u.speaker is not None))

    @cached_property
    def duration(self) -> float | None:
        times = (time for u in self.utterances for time in (u.start, u.end) if time is not None)
        return max(times, default=None)


Arrivals = Callable[[Sequence[Utterance]], None]  # gets a recording's lines as they are heard, unnamed
