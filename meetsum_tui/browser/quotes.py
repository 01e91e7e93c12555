"""How a line of the meeting is written, wherever it shows."""

import re
from functools import lru_cache

from rich.cells import cell_len

from meetsum_core.common.clock import format_time
from meetsum_core.results import Line, Topic
from meetsum_core.text.alignment import wrong_pieces
from meetsum_core.text.cleaning import cleaner_for
from meetsum_core.view import View
from meetsum_tui.browser.spans import Mark, Row, Span, fit, styled

_PIECE = re.compile(r"\S+")
_COLOURS = 8  # that a palette has for speakers


def cited(line: Line) -> str:
    return " ".join(filter(None, (format_time(line.start), line.speaker and f"{line.speaker}:", line.text)))


def as_shown(view: View, text: str, *, cleaned: bool) -> str:
    return cleaner_for(view.document)(text) if cleaned else text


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
def word_errors(human: str, recognized: str, roles: str = "wrong") -> tuple[list[Mark], list[Mark]]:
    """The marks for the words of each text that the other does not have."""
    said, heard = (
        [(*piece.span(), roles) for place, piece in enumerate(_PIECE.finditer(text)) if place in wrong]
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

    def __init__(self, view: View) -> None:
        self._view = view
        self.time_width = len(format_time(view.meeting.duration))
        self._name_widths: dict[int, int] = {}
        # By the name on show, so that merged speakers have one colour.
        names = [view.curation.names.get(label, label) for label in view.meeting.speakers]
        names += view.curation.speakers.values()
        self.colours = {name: f"speaker{n % _COLOURS}" for n, name in reversed(list(enumerate(names)))}

    def speaker(self, index: int) -> Span:
        name = self._view.speaker(index)
        return ("", "") if name is None else (name, f"bold {self.colours[name]}")

    def name_width(self, room: int) -> int:
        most = max(6, min(room // 6, 18))
        if most not in self._name_widths:
            self._name_widths[most] = max((cell_len(_short(name, most)) for name in self.colours), default=0)
        return min(self._name_widths[most], most)

    def row(self, index: int, room: int, *, named: bool = True) -> Row:
        row: Row = ()
        if self.time_width:
            time = format_time(self._view.meeting.utterances[index].start)
            row += styled(f"{time:>{self.time_width}} ", "muted" if named else "faint")
        if width := self.name_width(room):
            name, roles = self.speaker(index)
            row += (*fit(styled(_short(name, width), roles) if named else (), width), (" ", ""))
        return row
