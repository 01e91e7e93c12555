"""The last row: a notice or the keys that matter now, and a sign while work is under way."""

from meetsum_tui.browser.spans import Row, joined, spread, width_of
from meetsum_tui.browser.widgets.canvas import Canvas

# A click on a hint stands for its key, or for this one of several.
_CLICKED = {"n/p": "n", "+/-": "+", "</>": ">", "1/2/3": "2", "[ ]": "]", "f/F": "f", "←/→": "→"}


class Footer(Canvas):
    def __init__(self, hints: dict[str, str]) -> None:
        super().__init__("footer")
        self.hints = hints  # by key. The last always shows; the others, as far as they fit
        self.notice: Row = ()
        self.status: Row = ()

    def draw(self, width: int, height: int) -> list[Row]:
        status = (*self.status, (" ", "")) if self.status else ()
        left = self.notice or self._hints(width - width_of(status) - 2)
        return [tuple((text, f"bar {roles}") for text, roles in spread(((" ", ""), *left), status, width))]

    def _hints(self, room: int) -> Row:
        hints = []
        for keys, text in self.hints.items():
            link = f"@{_CLICKED.get(keys, keys)}"
            hints.append(((keys, f"bold accent {link}"), (f" {text}", link)))
        spare = room - sum(width_of(hint) + 2 for hint in hints) + 2
        while spare < 0 and len(hints) > 1:
            spare += width_of(hints.pop(-2)) + 2
        return joined(hints, ("  ", ""))
