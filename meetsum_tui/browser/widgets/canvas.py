"""The base of every pane: it says what its rows are, and only the rows that changed are repainted."""

from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len
from textual import events, on
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from meetsum_tui.browser.spans import Row, fit
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.widgets.palette import palette_of


class Canvas(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Followed(Message):
        """Text with an @ role was clicked."""

        canvas: "Canvas"
        link: str

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.rows: list[Row] = []
        self._drawn_at = (0, 0)

    def draw(self, width: int, height: int) -> list[Row]:
        """Rows of exactly `width` cells. Missing ones are blank."""
        raise NotImplementedError

    @on(events.Focus)
    @on(events.Blur)
    def redraw(self) -> None:
        if not self.display:
            self._drawn_at = (0, 0)
            return
        before, size_before = self.rows, self._drawn_at
        self._draw()
        if self._drawn_at != size_before:
            self.refresh()
            return
        changed = [y for y, row in enumerate(self.rows) if row != before[y]]
        runs = ([y for _, y in run] for _, run in groupby(enumerate(changed), lambda pair: pair[1] - pair[0]))
        if regions := [Region(0, run[0], self._drawn_at[0], len(run)) for run in runs]:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        # A canvas has no CSS border or padding, so Textual's costly per-line styling is passed over.
        if self._drawn_at != self.outer_size:
            self._draw()
        palette = palette_of(self.app.current_theme.name)
        strips = [palette.strip(row).crop(crop.x, crop.right) for row in self.rows[crop.y : crop.bottom]]
        background = self.background_colors[1]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, background) for strip in strips]
        return strips

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for text, roles in self.rows[event.y] if 0 <= event.y < len(self.rows) else ():
            x -= cell_len(text)
            if x < 0:
                if "@" in roles:
                    self.post_message(self.Followed(self, roles.partition("@")[2].split()[0]))
                return

    def _draw(self) -> None:
        width, height = self._drawn_at = self.outer_size
        rows = self.draw(width, height)[:height] if width and height else []
        self.rows = rows + [fit((), width)] * (height - len(rows))


class ReadingCanvas(Canvas):
    """A part of the meeting's screen. They all draw from one Reading."""

    def __init__(self, reading: Reading, id: str) -> None:
        super().__init__(id)
        self.reading = reading
