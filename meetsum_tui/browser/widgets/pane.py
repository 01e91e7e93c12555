"""A framed list of items of any height, with a cursor.

Its place is the cursor's item and that item's distance from the top, not a row number. So nothing outside
the window is ever wrapped, and a resize or a new summary leaves the reader's line where it was.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events, on
from textual.message import Message

from meetsum_tui.browser.spans import Row, fit, joined, shaded, spread, styled
from meetsum_tui.browser.widgets.canvas import Canvas

_WHEEL_ROWS = 3
_KEPT_BLOCKS = 500


class Block(NamedTuple):
    rows: Sequence[Row]
    heading: int = 0  # how many of the rows lead up to the item, and stay out of the cursor


class Pane(Canvas, can_focus=True):
    @dataclass
    class Moved(Message):
        """The mouse moved the cursor; a double click also chooses the item."""

        pane: "Pane"
        chosen: bool = False

    has_cursor = True

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.items: Sequence[int] = ()  # ascending
        self.position = 0
        self._y = 0  # of the first row of the cursor's block
        self.has_more_below = False
        self._reveal = True
        self._blocks: dict[int, Block] = {}
        self._position_at: dict[int, int] = {}
        self._width = self._height = 0

    def block(self, position: int, width: int) -> Block:
        raise NotImplementedError

    def title(self, width: int) -> Row:
        return ()

    def caption(self) -> Row:
        """Stands at the right of the lower edge."""
        return ()

    def footnote(self) -> Row:
        """Stands at its left, as far as there is room."""
        return ()

    def empty_text(self) -> str:
        return ""

    @property
    def item(self) -> int | None:
        return self.items[self.position] if self.items else None

    @property
    def edge(self) -> str:
        return "primary" if self.screen.focused is self else "faint"

    def set_items(self, items: Sequence[int], at: int) -> None:
        """Lays everything out anew, with the cursor on `at` or the last item before it."""
        heading = self._blocks[self.position].heading if self.position in self._blocks else None
        self.items, self._blocks, self._reveal = items, {}, True
        self.position = self._position_of(at)
        if items and heading is not None:
            self._y += heading - self._block(self.position).heading
        self.redraw()

    def go_to(self, item: int) -> None:
        if self._position_of(item) != self.position:
            self.move_to(self._position_of(item))

    def move_to(self, position: int) -> None:
        position = max(0, min(position, len(self.items) - 1))
        y = self._y_if_near(position)
        self.position, self._y = position, self._height // 4 if y is None else y
        self._reveal = True
        self.redraw()

    def centre(self) -> None:
        self._y = self._height // 2 - 1
        self.redraw()

    def step(self, direction: int) -> None:
        if not self.items:
            return
        rows = len(self._block(self.position).rows)
        more_of_it = self._y + rows > self._height if direction > 0 else self._y < 0
        if not self.has_cursor or (rows > self._height and more_of_it):
            self.scroll_rows(direction)
        else:
            self.move_to(self.position + direction)

    def page(self, direction: int) -> None:
        before = self._position_at, self._y
        self.scroll_rows(direction * max(self._height - 1, 1))
        if (self._position_at, self._y) == before:
            self.move_to(len(self.items) if direction > 0 else 0)

    def scroll_rows(self, rows: int) -> None:
        """The cursor is taken along once it would leave the window."""
        if not self.items:
            return
        self._y -= rows
        self._close_gaps()
        while self.position + 1 < len(self.items) and self._y < 0:
            below = self._y + len(self._block(self.position).rows)
            if below >= self._height:
                break
            self.position, self._y = self.position + 1, below
        while self.position and self._y > 0 and self._y + len(self._block(self.position).rows) > self._height:
            self.position -= 1
            self._y -= len(self._block(self.position).rows)
        self._reveal = False
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        framed = height >= 4 and width >= 12
        inner = (width - 3, height - 2) if framed else (width - 1, height)
        if inner[0] != self._width:
            self._blocks = {}
        if inner != (self._width, self._height):
            self._width, self._height = inner
            self._reveal = True
        self.has_more_below = False
        rows = self._window() if self.items else [fit(styled(f" {self.empty_text()}", "muted"), inner[0] + 1)]
        if not framed:
            return rows
        rows += [fit((), width - 2)] * (self._height - len(rows))
        edge = self.edge
        side, rule = ("│", edge), ("─", edge)
        return [
            (("╭", edge), *fit(self.title(width - 2), width - 2, rule), ("╮", edge)),
            *((side, *row, side) for row in rows),
            (("╰", edge), *spread(self.footnote(), self.caption(), width - 2, rule), ("╯", edge)),
        ]

    def label(self, *parts: Row) -> Row:
        """Words set into the frame. Those of the focused pane are bold."""
        lead = "bold primary" if self.screen.focused is self else "muted"
        words = [(text, roles or lead) for text, roles in joined(parts)]
        return ((" ", ""), *words, (" ", "")) if words else ()

    def on_click(self, event: events.Click) -> None:
        y = event.y - (self.outer_size.height - self._height) // 2
        if y in self._position_at and self.has_cursor:
            self.move_to(self._position_at[y])
            self.post_message(self.Moved(self, chosen=event.chain > 1))

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _wheel(self, event: events.MouseEvent) -> None:
        event.stop()
        self.scroll_rows(_WHEEL_ROWS if isinstance(event, events.MouseScrollDown) else -_WHEEL_ROWS)
        self.post_message(self.Moved(self))

    def _position_of(self, item: int) -> int:
        return max(bisect_right(self.items, item) - 1, 0)

    def _block(self, position: int) -> Block:
        if position not in self._blocks:
            if len(self._blocks) > _KEPT_BLOCKS:
                self._blocks = {}
            self._blocks[position] = self.block(position, max(self._width, 1))
        return self._blocks[position]

    def _y_if_near(self, position: int) -> int | None:
        """Where an item lies as things stand, if it is in the window or touches it."""
        if not (self.items and self._width) or abs(position - self.position) > self._height:
            return None
        y = self._y
        for passed in range(self.position, position):
            y += len(self._block(passed).rows)
            if y > self._height:
                return None
        for passed in range(self.position - 1, position - 1, -1):
            if y < 0:
                return None
            y -= len(self._block(passed).rows)
        return y

    def _close_gaps(self) -> None:
        """No blank rows below the last item, unless all fit, and none above the first."""
        bottom, position = self._y, self.position
        while position < len(self.items) and bottom < self._height:
            bottom += len(self._block(position).rows)
            position += 1
        self._y += max(self._height - bottom, 0)
        self._y -= max(self._topmost()[1], 0)

    def _topmost(self) -> tuple[int, int]:
        """The position of the first item in the window, and where it begins."""
        position, y = self.position, self._y
        while position and y > 0:
            position -= 1
            y -= len(self._block(position).rows)
        return position, y

    def _window(self) -> list[Row]:
        if self._reveal:
            spare = self._height - len(self._block(self.position).rows)
            margin = min(self._height // 6, max(spare, 0) // 2)
            self._y = max(min(self._y, spare - margin), margin, 0)
            if spare < 0:
                self._y = max(spare, -self._block(self.position).heading)
            self._reveal = False
        self._close_gaps()
        position, y = self._topmost()
        rows: list[Row] = []
        self._position_at = {}
        while position < len(self.items) and y < self._height:
            block = self._block(position)
            for n in range(max(-y, 0), min(len(block.rows), self._height - y)):
                self._position_at[y + n] = position
                under_cursor = self.has_cursor and position == self.position and n >= block.heading
                row = block.rows[n]
                rows.append(self._with_cursor(row, n == block.heading) if under_cursor else ((" ", ""), *row))
            position, y = position + 1, y + len(block.rows)
        self.has_more_below = position < len(self.items) or y > self._height
        return rows

    def _with_cursor(self, row: Row, first: bool) -> Row:
        arrow, shade = ("▶", "cursor") if self.screen.focused is self else ("▷", "place")
        return shaded(((arrow if first else " ", "primary"), *row), shade)
