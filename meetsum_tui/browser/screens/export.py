"""The export dialog. It writes through the same code as the commands."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from meetsum_core import export
from meetsum_core.common.outputs import FORMATS, KINDS, SUFFIXES, WORD, format_of
from meetsum_core.errors import InputError
from meetsum_core.export import labels, saving
from meetsum_tui.browser.quotes import side_name
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.screens.page import priority_keys
from meetsum_tui.browser.spans import Row, fit, width_of
from meetsum_tui.browser.state.session import Frame
from meetsum_tui.browser.widgets.canvas import Canvas
from meetsum_tui.browser.widgets.prompt import Field
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import inputs

_FORMATS = (*FORMATS, WORD)
_SUMMARIES, _TRANSCRIPT, _LABELS = "summaries", "transcript", "labels"
_KEYS = "↑ ↓ row · ← → choose · enter saves · esc closes"


class Options(Canvas, can_focus=True):
    """One row of choices, of which one is on."""

    BINDINGS = priority_keys({"right,space": "step(1)", "left": "step(-1)"})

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
        self.action_step(int(event.link) - self.position)


class ExportScreen(ModalScreen[None]):
    BINDINGS = priority_keys(
        {"enter": "save", "y": "replace", "escape": "close"},
        {"down": "app.focus_next", "up": "app.focus_previous"},
    )

    def __init__(self, meeting: MeetingScreen) -> None:
        super().__init__()
        self._meeting = meeting
        sides = [side_name(view) for view in meeting.reading.frame.views]
        first = KINDS.index("minutes") if meeting.session.curation.items or meeting.session.written else 0
        self.kind = Options("What", (*KINDS, _LABELS), self._name_file, first)
        self.format = Options("Format", _FORMATS, self._name_file, _FORMATS.index("markdown"))
        self.extra = Options("With", ("no more", _SUMMARIES, _TRANSCRIPT, "both"), self._name_file)
        self.side = Options("Text", sides, self._name_file)
        self.side.display = len(sides) > 1
        self._suggested = self._suggestion()
        self.field = Field(self._suggested)
        self.message = Label(_KEYS, markup=False, id="message")
        self._in_the_way: Path | None = None

    def compose(self) -> ComposeResult:
        with Container(id="dialog") as dialog:
            dialog.border_title = "Export"
            yield from (self.kind, self.format, self.side, self.extra)
            yield Container(Label(" File"), self.field, id="file")
            yield self.message

    def on_resize(self) -> None:
        self.set_class(self.app.size.height < 10, "low")
        self.extra.display = self.app.size.height >= 10

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "replace" or self._in_the_way is not None

    def on_input_changed(self, event: Input.Changed) -> None:
        self._say(_KEYS)
        if named := format_of(Path(event.value.strip())):
            self.format.select(named)

    async def action_save(self) -> None:
        if name := await self.field.typed():
            # Unlike Path's, this leaves the name of an unknown user as it is.
            self._write(Path(os.path.expanduser(name)), force=False)  # noqa: PTH111
        else:
            self._say("Type a name for the file.", warning=True)

    def action_replace(self) -> None:
        if self._in_the_way:
            self._write(self._in_the_way, force=True)

    def action_close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def _suggestion(self) -> str:
        source = self._meeting.session.source
        name = source.path.stem if source.path else source.meeting.name
        if self.kind.value == _LABELS:  # beside the transcript, where `train` and `evaluate` look for it
            return str((source.path or Path(name)).with_suffix(".labels.json"))
        stem = re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60] or "meeting"
        return f"{stem}-{self.kind.value}{SUFFIXES[self.format.value]}"

    def _name_file(self) -> None:
        typed, suggested = self.field.value.strip(), self._suggested
        self._suggested = self._suggestion()
        if typed == suggested:
            self.field.value = self._suggested
        elif format_of(Path(typed)):
            self.field.value = typed.rpartition(".")[0] + SUFFIXES[self.format.value]
        self._say(_KEYS)

    def _say(self, message: str, *, warning: bool = False) -> None:
        self._in_the_way = None
        self.message.update(message)
        self.message.set_class(warning, "warning")

    def _write(self, path: Path, *, force: bool) -> None:
        meeting, kind, side = self._meeting, self.kind.value, self.side.position
        format, cleaned = format_of(path) or self.format.value, meeting.reading.cleaned
        request, source = meeting.session.request, meeting.session.source
        being_read = inputs([source.path, *request.files])

        # Saving happens on the UI thread, where quitting cannot cut it short.
        def save(text: str | bytes) -> None:
            if self.app.screen is not self:
                return
            try:
                saving.save(text, path, force=force, protect=being_read)
            except saving.ExistsError:
                self._say(f"{path} exists. Press y to replace it, or change the name.", warning=True)
                self.set_focus(self.kind)  # in the field, y would be typed
                self._in_the_way = path
            except InputError as error:
                self._say(str(error), warning=True)
            else:
                self.action_close()
                meeting.tell(f"Saved {path}", "success")

        full, whole = (self.extra.value in (name, "both") for name in (_SUMMARIES, _TRANSCRIPT))
        extras = export.Extras(full, whole, meeting.session.written)

        def write(frame: Frame) -> str | bytes:
            view = frame.views[min(side, len(frame.views) - 1)]
            if kind != _LABELS:
                return export.render_file(view, kind, format, cleaned, extras)
            as_read = open_meeting(replace(request, as_is=True))[0] if source.kind == "file" else source
            return labels.write(view, as_read.meeting)

        self._say("◐ Writing…")
        meeting.compute("export", write, save)
