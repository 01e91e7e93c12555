"""How a line of the meeting is written, wherever it shows."""

import re
from functools import lru_cache

from rich.cells import cell_len

from meetsum_core.common.clock import format_time
from meetsum_core.meeting import Meeting
from meetsum_core.results import Topic
from meetsum_core.text.alignment import wrong_pieces
from meetsum_core.text.cleaning import cleaner_for
from meetsum_core.view import View
from meetsum_tui.browser.spans import Mark, Row, Span, fit

_PIECE = re.compile(r"\S+")


def clock(seconds: float | None) -> str:
    return "" if seconds is None else format_time(seconds)


def as_shown(view: View, text: str, *, cleaned: bool) -> str:
    if not cleaned:
        return text
    return cleaner_for(view.document)(text)


def place_keywords(topic: Topic) -> tuple[dict[int, tuple[int, int]], list[int]]:
    """Where the title holds some of the keywords, by their numbers; and the numbers of the others."""
    found = (re.search(rf"\b{re.escape(word.text)}\b", topic.title, re.IGNORECASE) for word in topic.keywords)
    in_title = {number: match.span() for number, match in enumerate(found) if match}
    return in_title, [number for number in range(len(topic.keywords)) if number not in in_title]


def side_name(view: View) -> str:
    if view.settings.transcript == "asr":
        return "ASR"
    return "Human" if view.meeting.asr else "Transcript"


@lru_cache(maxsize=512)
def word_errors(human: str, recognized: str) -> tuple[list[Mark], list[Mark]]:
    """The marks for the words of each text that the other does not have."""
    said, heard = (
        [(*piece.span(), "wrong") for place, piece in enumerate(_PIECE.finditer(text)) if place in wrong]
        for text, wrong in zip((human, recognized), wrong_pieces(human, recognized), strict=True)
    )
    return said, heard


def _short(name: str, width: int) -> str:
    """A name that does not fit becomes "Ilse B."."""
    words = name.split()
    if cell_len(name) <= width or len(words) < 2 or not (words[0] + words[1]).isalpha():
        return name
    return f"{words[0]} {words[1][0]}."


class LinePrefix:
    """The speakers' colours, and the widths of the time and name that stand before a line."""

    def __init__(self, meeting: Meeting) -> None:
        self.labels = meeting.speakers
        self.colours = lru_cache(maxsize=4)(self._colours)
        self.duration = meeting.duration
        self.time_width = len(clock(self.duration))
        self.name_width = lru_cache(maxsize=4)(self._name_width)

    def speaker(self, view: View, index: int) -> Span:
        name = view.speaker(index)
        return ("", "") if name is None else (name, f"bold {self.colours(view)[name]}")

    def _colours(self, view: View) -> dict[str, str]:
        """By the name on show, so that merged speakers have one."""
        names = [
            *(view.curation.names.get(label, label) for label in self.labels),
            *view.curation.speakers.values(),
        ]
        return {name: f"speaker{number}" for number, name in reversed(list(enumerate(names)))}

    def _name_width(self, view: View, room: int) -> int:
        most = max(6, min(room // 6, 18))
        width = 0
        for name in self.colours(view):
            width = max(width, cell_len(_short(name, most)))
            if width >= most:
                return most
        return width

    def row(self, view: View, index: int, name_width: int, *, named: bool = True) -> Row:
        time = clock(view.meeting.utterances[index].start).rjust(self.time_width)
        speaker, roles = self.speaker(view, index)
        name = fit(((_short(speaker, name_width), roles),) if named else (), name_width)
        return (
            *(((f"{time} ", "muted" if named else "faint"),) if self.time_width else ()),
            *((*name, (" ", "")) if name_width else ()),
        )
