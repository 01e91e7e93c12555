"""Shows a recording's lines as they are heard, until the meeting can open."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textual.app import ComposeResult

from meetsum_core.common.clock import format_time
from meetsum_core.common.speech import SpeechOptions
from meetsum_core.errors import InputError
from meetsum_core.ingest.audio.files import is_recording
from meetsum_core.ingest.audio.reading import is_transcribed
from meetsum_core.meeting import Utterance
from meetsum_tui.browser.pages.entries import Page, Paragraph
from meetsum_tui.browser.screens.page import ARROWS, LETTERS, priority_keys
from meetsum_tui.browser.screens.working import WorkingScreen
from meetsum_tui.browser.spans import styled
from meetsum_tui.browser.state.session import Session
from meetsum_tui.browser.widgets.page_pane import PagePane
from meetsum_tui.request import OpenRequest


def may_transcribe(request: OpenRequest) -> bool:
    recordings = filter(is_recording, filter(None, (Path(request.source), request.asr)))
    return any(request.speech != SpeechOptions() or not is_transcribed(path) for path in recordings)


class TranscribingScreen(WorkingScreen):
    BINDINGS = priority_keys(ARROWS, LETTERS, {"escape,q": "stop"})

    def __init__(
        self,
        request: OpenRequest,
        show: Callable[[Session], None],
        leave: Callable[[InputError | None], object],
    ) -> None:
        super().__init__({"↑/↓": "read", "q": "stop for now"})
        self.lines = PagePane("offers")
        self._request, self._show, self._leave = request, show, leave

    def compose(self) -> ComposeResult:
        yield from (self.lines, self.footer)

    def on_mount(self) -> None:
        def arrived(lines: Sequence[Utterance]) -> None:
            self.call_later(self._add, lines)

        def opened(session: Session) -> None:
            self._close()
            self._show(session)

        self._add(())
        self.start_job("open", lambda progress: Session(self._request, progress, arrived), opened)

    def show_error(self, error: InputError) -> None:
        self.action_stop(error)

    def action_stop(self, error: InputError | None = None) -> None:
        self._close()
        self._leave(error)

    def action_step(self, direction: int) -> None:
        self.lines.step(direction)

    def action_page(self, direction: int) -> None:
        self.lines.page(direction)

    def _close(self) -> None:
        self.pop_until_active()  # the command palette may lie over it
        self.app.pop_screen()

    def _add(self, lines: Sequence[Utterance]) -> None:
        """Keeps up with the newest line, unless the reader has gone back."""
        heard = list(self.lines.content.paragraphs)
        is_following = self.lines.position >= len(heard) - 1
        for line in lines:
            time = styled(f"{format_time(line.start or 0):>7}  ", "muted")
            heard.append(Paragraph(styled(line.text), time, (len(heard),)))
        name = (self._request.asr or Path(self._request.source)).name
        page = Page(name, heard, "speakers, summary and minutes follow at the end", "Listening…")
        self.lines.show(page, len(heard) if is_following else None)
