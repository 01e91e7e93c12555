"""What every reader yields: stretches of words, cut as the file cuts them.

A word's text is a piece, which can be cut from its neighbours and joined again, in scripts with and
without spaces. It ends in the space that followed it, if any. The last piece of a text ends in a line
break, which joins as a space, or as nothing between two characters of an unspaced script.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.meeting import Hypothesis

_UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff1f"
_CLOSING = "、。，！？：；」』）》”’.,!?"
_PIECE = rf"(?:[{_UNSPACED}]|[^ {_UNSPACED}]+)[{_CLOSING}]* ?"
_UNSPACED_JOINT = rf"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])"


class Word(NamedTuple):
    text: str  # a piece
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
    parts = split_pieces(text)
    if start is None or end is None or not parts:
        return [Word(part, speaker, start, end, score) for part in parts]
    end = max(start, end)
    pace = (end - start) / sum(map(len, parts))
    words = []
    for part in parts[:-1]:
        words.append(Word(part, speaker, start, start := start + pace * len(part), score))
    return [*words, Word(parts[-1], speaker, start, end, score)]


def split_pieces(text: str) -> list[str]:
    limits.check(text.count(" "), limits.MAX_WORDS, "words")
    if len(text) > limits.MAX_WORDS:
        limits.check(len(re.sub(f"[^{_UNSPACED}]+", "", text)), limits.MAX_WORDS, "words")
    text = one_line(text)
    if not text:
        return []
    pieces = re.findall(_PIECE, text) if may_be_unspaced(text) else [word + " " for word in text.split(" ")]
    pieces[-1] = pieces[-1].rstrip() + "\n"
    return pieces


def join_pieces(pieces: Iterable[str]) -> str:
    text = "".join(pieces).rstrip()
    if may_be_unspaced(text):
        text = re.sub(_UNSPACED_JOINT, "", text)
    return text.replace("\n", " ")


def text_of(words: Iterable[Word]) -> str:
    return join_pieces([word.text for word in words])


def may_be_unspaced(text: str) -> bool:
    return not text.isascii() and max(text) >= _UNSPACED[0]


def damaged(line: int, problem: str, found: str | None = None) -> InputError:
    quoted = f": “{one_line(found[:60])}”" if found else ""
    return InputError(f"line {line} {problem}{quoted}. Correct that line, or export the file again.")
