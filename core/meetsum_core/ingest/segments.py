"""What every reader yields: stretches of words, cut as the file cuts them."""

from dataclasses import dataclass
from typing import NamedTuple

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import pieces
from meetsum_core.meeting import Hypothesis


class Word(NamedTuple):
    text: str  # a piece, as pieces.split gives it
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    score: float | None = None


@dataclass(slots=True)
class Segment:
    """A cue, a line, a row or a recognizer's phrase."""

    words: list[Word]
    wrapped: bool = False  # ends where the screen or the page did, not where the speaker stopped
    new_turn: bool = False  # someone else speaks, though the file may not say who
    heading: str | None = None  # of the topic that starts here
    over_silence: bool = False  # the recognizer itself doubts that anybody spoke
    joins_word: bool = False  # starts with the rest of the word that the segment before has cut
    recording: str | None = None
    channel: str | None = None  # channels run side by side, and are merged by time
    score: float | None = None
    alternatives: tuple[Hypothesis, ...] = ()  # from the second best on


def words_of(
    text: str,
    speaker: str | None = None,
    start: float | None = None,
    end: float | None = None,
    score: float | None = None,
) -> list[Word]:
    """Shares the time out by length. Without an end, every word keeps the one time that is known."""
    parts = pieces.split(text)
    if start is None or end is None or not parts:
        return [Word(part, speaker, start, end, score) for part in parts]
    end = max(start, end)
    pace = (end - start) / sum(map(len, parts))
    words = []
    for part in parts[:-1]:
        words.append(Word(part, speaker, start, start := start + pace * len(part), score))
    return [*words, Word(parts[-1], speaker, start, end, score)]


def damaged(line: int, problem: str, found: str | None = None) -> InputError:
    quoted = f": “{one_line(found[:60])}”" if found else ""
    return InputError(f"line {line} {problem}{quoted}. Correct that line, or export the file again.")
