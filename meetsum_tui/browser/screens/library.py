"""The first screen: samples, corpus meetings, this folder's transcripts and recent files."""

from collections.abc import Callable
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label

from meetsum_core.common.printable import counted
from meetsum_core.errors import InputError, MissingDataError
from meetsum_tui.browser.pages.entries import BLANK, Entry, Page, Paragraph, heading, plain
from meetsum_tui.browser.screens.page import PageScreen
from meetsum_tui.browser.screens.transcribing import TranscribingScreen, may_transcribe
from meetsum_tui.browser.screens.working import WorkingScreen
from meetsum_tui.browser.spans import fit
from meetsum_tui.browser.state import shelf
from meetsum_tui.browser.state.session import Session
from meetsum_tui.browser.widgets.canvas import Canvas
from meetsum_tui.browser.widgets.footer import Hint
from meetsum_tui.browser.widgets.page_pane import PagePane
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import Field
from meetsum_tui.request import OpenRequest

_HINTS = (
    Hint("↑/↓", "move"),
    Hint("enter", "open", "open"),
    Hint("ctrl+p", "themes"),
    Hint("?", "help", "help"),
)
_HELP = (
    "Type any part of a name to filter the list, or the path of a transcript to open that.",
    "↑ ↓ and the page keys move. Enter or a double click opens; a corpus meeting is downloaded first.",
    "Esc clears the filter, then quits. So does q, unless a name in the list starts with it.",
    "In a meeting, ? lists every key and L comes back here.",
)


class LibraryScreen(WorkingScreen):
    AUTO_FOCUS = "Field"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in {
            "down": "step(1)",
            "up": "step(-1)",
            "pagedown": "page(1)",
            "pageup": "page(-1)",
            "enter": "open",
            "escape": "back",
        }.items()
    ]

    def __init__(self, show: Callable[[Session], None], missing: MissingDataError | None = None) -> None:
        super().__init__()
        self.notice = Label(markup=False, id="notice")
        self.field = Field(placeholder="Type to filter, or a path", on_first_key=self._first_key)
        self.list = PagePane("offers")
        self.list.can_focus = False
        self.footer.hints = (*_HINTS, Hint("esc", "quit", "back"))
        self.shown: list[shelf.Offer] = []
        self._offers: list[shelf.Offer] = []
        self._filter = ""
        self._show = show
        self._missing = missing

    def compose(self) -> ComposeResult:
        self.notice.display = False
        yield from (self.notice, self.field, self.list, self.footer)

    def on_screen_resume(self) -> None:
        self._offers = shelf.offers()
        self._list(keep_place=True)
        if self._missing:
            self.show_error(self._missing)
            self._missing = None

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value.strip() != self._filter:
            self._filter = event.value.strip()
            self.tell("")
            self._list()

    async def on_pane_moved(self, event: Pane.Moved) -> None:
        if event.chosen:
            await self.action_open()

    async def on_canvas_followed(self, event: Canvas.Followed) -> None:
        await self.run_action(event.link)

    def show_error(self, error: InputError) -> None:
        self.tell("")
        self.notice.display = True
        self.notice.update(str(error))
        if not isinstance(error, MissingDataError):
            return
        self.field.value = self._filter = ""
        self._list()
        sample = next(n for n, offer in enumerate(self.shown) if offer.group == shelf.SAMPLES)
        self.list.move_to(sample)
        self.tell(f"Enter opens the sample {self.shown[sample].name}; esc quits.", "bold accent")

    def action_step(self, direction: int) -> None:
        self.tell("")
        self.list.step(direction)

    def action_page(self, direction: int) -> None:
        self.tell("")
        self.list.page(direction)

    def action_help(self) -> None:
        page = Page.of_text("Library", [paragraph for text in _HELP for paragraph in (plain(text), BLANK)])
        self.app.push_screen(PageScreen(lambda screen: screen.fill(page)))

    def action_back(self) -> None:
        if self.jobs:
            self.cancel_job("open")
            self.tell("")
        elif self.field.value:
            self.field.value = ""
        else:
            self.app.exit()

    async def action_open(self) -> None:
        await self.field.typed()
        self.on_input_changed(Input.Changed(self.field, self.field.value))
        if not self.shown:
            return
        offer = self.shown[self.list.position]

        def opened(session: Session) -> None:
            self.tell("")
            self._show(session)

        self.notice.display = False
        if may_transcribe(request := OpenRequest(offer.source)):
            self.app.push_screen(
                TranscribingScreen(request, opened, lambda e: self.show_error(e) if e else None)
            )
            return
        self.tell(f"Opening {offer.name}…")
        self.start_job("open", lambda progress: Session(request, progress), opened)

    def _first_key(self, character: str) -> bool:
        if character == "?":
            self.action_help()
        elif character == "q" and not any(offer.name.lower().startswith("q") for offer in self._offers):
            self.app.exit()
        else:
            return False
        return True

    def _list(self, *, keep_place: bool = False) -> None:
        current = self.shown[self.list.position] if keep_place and self.shown else None
        self.shown = shelf.matching(self._offers, self._filter)
        name_width = min(
            max((len(offer.name) for offer in self.shown), default=0) + 2, self.app.size.width * 3 // 5
        )
        entries: list[Entry] = []
        for group, offers in groupby(self.shown, lambda offer: offer.group):
            lead: tuple[Paragraph, ...] = (BLANK, heading(group)) if entries else (heading(group),)
            for offer in offers:
                name = (*fit(((f" {offer.name}", "bold"),), name_width), (" ", ""))
                entries.append(Entry((Paragraph(((offer.note, "muted"),), name),), lead, (len(entries),)))
                lead = ()
        page = Page(
            "meetsum-tui · library", tuple(entries), counted(len(entries), "meeting"), "Nothing matches."
        )
        self.list.show(page, self.shown.index(current) if current in self.shown else 0)
