"""Search as you type: the text itself, whatever its case and accents."""

import re
import weakref
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

from meetsum_core.meeting import Meeting
from meetsum_core.text.words import fold


@dataclass(frozen=True, slots=True)
class Match:
    index: int
    in_human: bool
    hypothesis: int | None  # the best hypothesis that holds the text; 0 is the 1-best

    @property
    def in_best(self) -> bool:
        return self.hypothesis == 0


_folded: dict[int, list[tuple[str, str]]] = {}  # by identity: hashing a meeting would read all of it


def find(meeting: Meeting, text: str) -> list[Match]:
    """The utterances that hold the text, in meeting order.

    The first call on a meeting reads all its n-best lists, even for empty text: make it off the UI thread.
    """
    needle, utterances = _needle(text), _folded_utterances(meeting)
    matches = []
    for index, (human, heard) in enumerate(utterances if needle else ()):
        in_human, place = needle in human, heard.find(needle)
        if in_human or place >= 0:
            matches.append(Match(index, in_human, heard.count("\n", 0, place) if place >= 0 else None))
    return matches


def spans(line: str, text: str) -> list[tuple[int, int]]:
    """Where a line holds the text, as slices to highlight."""
    pattern = re.escape(_needle(text)).replace(r"\ ", r"\s+")
    letters = [fold(letter) for letter in line]
    ends = list(accumulate(map(len, letters)))
    found = [match.span() for match in re.finditer(pattern, "".join(letters))] if pattern else []
    return [(bisect_right(ends, a), bisect_right(ends, ends[bisect_left(ends, b)])) for a, b in found]


def _needle(text: str) -> str:
    return " ".join(fold(text).split())


def _folded_utterances(meeting: Meeting) -> list[tuple[str, str]]:
    """Each one's human text, and its hypotheses a line each."""
    if id(meeting) not in _folded:
        lists = meeting.asr.lists if meeting.asr else [()] * len(meeting.utterances)
        _folded[id(meeting)] = [
            (_needle(utterance.text) if meeting.has_human else "", "\n".join(_needle(h.text) for h in heard))
            for utterance, heard in zip(meeting.utterances, lists, strict=True)
        ]
        weakref.finalize(meeting, _folded.pop, id(meeting), None)
    return _folded[id(meeting)]
