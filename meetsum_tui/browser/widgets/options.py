"""One row of choices, of which one is on."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from meetsum_tui.browser.spans import Row, fit, width_of
from meetsum_tui.browser.widgets.canvas import Canvas


class Options(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "step(1)", priority=True),
        Binding("left", "step(-1)", priority=True),
    ]

    def __init__(self, label: str, values: Sequence[str], on_change: Callable[[], None], at: int = 0) -> None:
        super().__init__()
        self.position = at
        self._label = label
        self._values = values
        self._on_change = on_change

    @property
    def value(self) -> str:
        return self._values[self.position]

    def select(self, value: str) -> None:
        self.position = self._values.index(value)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        focused = self.screen.focused is self
        on = "bold cursor" if focused else "bold"
        label = (f"{'▶' if focused else ' '}{self._label:<7}", "primary" if focused else "")
        values = (
            (f" ●{value} ", on) if value == self.value else (f" ○{value} ", f"muted @{n}")
            for n, value in enumerate(self._values)
        )
        row = (label, *values)
        return [fit(row if width_of(row) <= width else (label, (f" ●{self.value} ", on)), width)]

    def action_step(self, direction: int) -> None:
        self.select(self._values[(self.position + direction) % len(self._values)])
        self._on_change()

    def on_canvas_followed(self, event: Canvas.Followed) -> None:
        event.stop()
        self.select(self._values[int(event.link)])
        self._on_change()
