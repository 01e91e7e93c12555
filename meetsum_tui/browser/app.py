"""The browser: the library, and one meeting at a time over it."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from threading import Thread
from typing import Any

from textual.actions import SkipAction
from textual.app import App, SystemCommand
from textual.command import CommandList, CommandPalette
from textual.screen import Screen

from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError, MissingDataError
from meetsum_tui.browser.keymap import BoundMeetingScreen
from meetsum_tui.browser.screens.library import LibraryScreen
from meetsum_tui.browser.screens.page import priority_keys
from meetsum_tui.browser.screens.transcribing import TranscribingScreen, may_transcribe
from meetsum_tui.browser.state import preferences
from meetsum_tui.browser.state.session import Session
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import OpenRequest


class Browser(App[None]):
    TITLE = "meetsum-tui"
    CSS_PATH = "app.tcss"
    BINDINGS = priority_keys({"ctrl+c": "quit", "pagedown,pageup": "wait_for_list"})

    def __init__(
        self, first: Session | MissingDataError | None = None, recording: OpenRequest | None = None
    ) -> None:
        """Without a meeting or a recording to transcribe it opens the library, which shows the error."""
        super().__init__()
        self.crash: Exception | None = None
        self._first = first or recording
        # The panes blend their colours, which those of the terminal's own palette cannot be.
        for name, theme in self.available_themes.items():
            if theme.ansi:
                self.unregister_theme(name)
        if (remembered := preferences.theme()) in self.available_themes:
            self.theme = remembered

    def on_mount(self) -> None:
        self.watch(self, "theme", lambda name: preferences.remember(theme=name), init=False)
        if isinstance(self._first, Session):
            self._show(self._first)
        elif isinstance(self._first, OpenRequest):
            self.push_screen(TranscribingScreen(self._first, self._show, self._leave))
        else:
            self.push_screen(LibraryScreen(self._show, self._first))
        self._first = None  # so that a meeting is freed when it is left

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, BoundMeetingScreen):
            yield from screen.commands()
        else:
            yield SystemCommand("Choose a theme", "", self.search_themes)
            yield SystemCommand("Quit", "", self.exit)

    def action_wait_for_list(self) -> None:
        """Textual's palette crashes on a page key that comes before its list is laid out."""
        lists = self.screen.query(CommandList) if isinstance(self.screen, CommandPalette) else ()
        if all(options.size and options.virtual_size for options in lists):
            raise SkipAction

    async def action_quit(self) -> None:
        self._leave_meeting(self.exit)

    def action_library(self) -> None:
        self._leave_meeting(self._show_library)

    def _leave_meeting(self, then: Callable[[], None]) -> None:
        meetings = [screen for screen in self.screen_stack if isinstance(screen, BoundMeetingScreen)]
        if meetings:
            meetings[0].leave(then)
        else:
            then()

    def _show_library(self) -> None:
        if isinstance(self.screen, BoundMeetingScreen):
            self.pop_screen()
        if not isinstance(self.screen, LibraryScreen):
            self.push_screen(LibraryScreen(self._show))

    def _show(self, session: Session) -> None:
        self.push_screen(BoundMeetingScreen(session))

    def _leave(self, error: InputError | None) -> None:
        self.crash = error
        self.exit()

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, which here are someone's meeting.
        self.crash = self._exception
        self.panic()


def run_browser(
    request: OpenRequest | None, progress: Callable[[], AbstractContextManager[Progress]]
) -> None:
    """Without a request, opens the library. Bad input raises InputError before the terminal is taken over."""
    _require_terminal(request)
    first: Session | MissingDataError | None = None
    recording = request if request and request.source != "-" and may_transcribe(request) else None
    if request and not recording:
        try:
            with progress() as report:
                first = Session(request, report)
        except MissingDataError as error:
            first = error
        if request.source == "-":
            _take_keys_from_terminal()
    browser = Browser(first, recording)
    Thread(target=_end_with_the_terminal, args=(browser,), daemon=True).start()
    browser.run()
    if browser.crash:
        raise browser.crash


def _require_terminal(request: OpenRequest | None) -> None:
    streams = [sys.stdout] if request and request.source == "-" else [sys.stdout, sys.stdin]
    if not all(stream and stream.isatty() for stream in streams):
        if request:
            open_meeting(request)  # what is wrong with the input is the more useful message
        instead = "`summarize`, `minutes` and the rest of --help print instead"
        raise InputError(f"the browser needs a terminal; {instead}")


def _end_with_the_terminal(browser: Browser) -> None:
    """Where SIGHUP is ignored nothing says that it is gone, and Textual then blocks on its own output."""
    while os.isatty(1):
        time.sleep(0.5)
    browser.call_later(browser.exit)
    time.sleep(2)  # for a save under way
    os._exit(129)


def _take_keys_from_terminal() -> None:
    """Standard input held the transcript."""
    try:
        with open("CONIN$" if sys.platform == "win32" else "/dev/tty", "rb+", buffering=0) as terminal:  # noqa: PTH123
            os.dup2(terminal.fileno(), 0)
    except OSError:
        raise InputError("the browser found no terminal to read keys from") from None
