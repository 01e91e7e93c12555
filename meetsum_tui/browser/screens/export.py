"""The export dialog. It writes through the same code as the commands."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from meetsum_core import export
from meetsum_core.errors import InputError
from meetsum_core.export import labels
from meetsum_core.meeting import Meeting
from meetsum_tui.browser.quotes import side_name
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.session import Frame
from meetsum_tui.browser.widgets.options import Options
from meetsum_tui.browser.widgets.prompt import Field
from meetsum_tui.opening import open_meeting

_FORMATS = (*export.FORMATS, export.WORD)
_SUMMARIES, _TRANSCRIPT, _LABELS = "summaries", "transcript", "labels"
_KEYS = "↑ ↓ row · ← → choose · enter saves · esc closes"


class ExportScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", priority=True),
        Binding("y", "replace", priority=True),
        Binding("escape", "close", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
    ]

    def __init__(self, meeting: MeetingScreen) -> None:
        super().__init__()
        self._meeting = meeting
        sides = [side_name(view) for view in meeting.reading.frame.views]
        reviewed = bool(meeting.curation.items or meeting.session.written)
        self.kind = Options(
            "What", (*export.KINDS, _LABELS), self._name_file, export.KINDS.index("minutes") * reviewed
        )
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
        if named := export.format_of(Path(event.value.strip())):
            self.format.select(named)

    async def action_save(self) -> None:
        name = await self.field.typed()
        if name:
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
        return f"{stem}-{self.kind.value}{export.SUFFIXES[self.format.value]}"

    def _name_file(self) -> None:
        typed, suggested = self.field.value.strip(), self._suggested
        self._suggested = self._suggestion()
        if typed == suggested:
            self.field.value = self._suggested
        elif export.format_of(Path(typed)):
            self.field.value = typed.rpartition(".")[0] + export.SUFFIXES[self.format.value]
        self._say(_KEYS)

    def _say(self, message: str, *, warning: bool = False) -> None:
        self._in_the_way = None
        self.message.update(message)
        self.message.set_class(warning, "warning")

    def _write(self, path: Path, *, force: bool) -> None:
        meeting, kind, side = self._meeting, self.kind.value, self.side.position
        format, cleaned = export.format_of(path) or self.format.value, meeting.reading.cleaned
        request = meeting.session.request
        being_read = (meeting.session.source.path, request.asr, request.nxt, Path(request.topics))

        # Saving happens on the UI thread, where quitting cannot cut it short.
        def save(text: str | bytes) -> None:
            if self.app.screen is not self:
                return
            try:
                export.save(text, path, force=force, protect=being_read)
            except export.ExistsError:
                self._say(f"{path} exists. Press y to replace it, or change the name.", warning=True)
                self.set_focus(self.kind)  # in the field, y would be typed
                self._in_the_way = path
            except InputError as error:
                self._say(str(error), warning=True)
            else:
                self.action_close()
                meeting.tell(f"Saved {path}", "success")

        more = (self.extra.value in (name, "both") for name in (_SUMMARIES, _TRANSCRIPT))
        extras = export.Extras(next(more), next(more), meeting.session.written)

        def as_read() -> Meeting:
            is_file = meeting.session.source.kind == "file"
            return (
                open_meeting(replace(request, as_is=True))[0].meeting if is_file else meeting.session.meeting
            )

        def write(frame: Frame) -> str | bytes:
            view = frame.views[min(side, len(frame.views) - 1)]
            if kind == _LABELS:
                return labels.write(view, as_read())
            return export.render_file(view, kind, format, cleaned, extras=extras)

        self._say("◐ Writing…")
        meeting.compute("export", write, save)
