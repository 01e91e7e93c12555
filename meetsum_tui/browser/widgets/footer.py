"""The last row: a notice or the keys that matter now, and a sign while work is under way."""

from collections.abc import Sequence
from typing import NamedTuple

from meetsum_tui.browser.spans import Row, joined, spread, width_of
from meetsum_tui.browser.widgets.canvas import Canvas


class Hint(NamedTuple):
    keys: str
    text: str
    link: str = ""  # the action that a click runs


class Footer(Canvas):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.hints: Sequence[Hint] = ()  # the last always shows; the others, as far as they fit
        self.notice: Row = ()
        self.status: Row = ()

    def draw(self, width: int, height: int) -> list[Row]:
        status = (*self.status, (" ", "")) if self.status else ()
        left = self.notice or self._hints(width - width_of(status) - 2)
        return [tuple((text, f"bar {roles}") for text, roles in spread(((" ", ""), *left), status, width))]

    def _hints(self, room: int) -> Row:
        hints = [
            ((keys, f"bold accent {link and '@' + link}"), (f" {text}", link and f"@{link}"))
            for keys, text, link in self.hints
        ]
        spare = room - sum(width_of(hint) + 2 for hint in hints) + 2
        while spare < 0 and len(hints) > 1:
            spare += width_of(hints.pop(-2)) + 2
        return joined(hints, ("  ", ""))
