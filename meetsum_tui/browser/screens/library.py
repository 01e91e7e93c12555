"""The first screen: samples, corpus meetings, this folder's transcripts and recent files."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Label

from meetsum_core.common.printable import counted, one_line
from meetsum_core.errors import InputError, MissingDataError
from meetsum_core.store.index import Card
from meetsum_tui.browser.pages.entries import BLANK, Page, Paragraph, begin_section, plain
from meetsum_tui.browser.screens.listing import ListScreen
from meetsum_tui.browser.screens.page import PageScreen
from meetsum_tui.browser.screens.tasks import TasksScreen
from meetsum_tui.browser.screens.transcribing import TranscribingScreen, may_transcribe
from meetsum_tui.browser.spans import fit, styled
from meetsum_tui.browser.state import shelf
from meetsum_tui.browser.state.session import Session
from meetsum_tui.browser.widgets.prompt import Field
from meetsum_tui.request import OpenRequest

_HINTS = {"↑/↓": "move", "enter": "open", "tab": "action items", "ctrl+p": "themes", "?": "help"}
_AT_ONCE = 4  # meetings
_HELP = (
    "Type any part of a name to filter the list, or the path of a transcript to open that.",
    "It is also looked for in what was said in this folder's meetings; a passage opens at its line.",
    "Tab lists their open action items, where Tab or Space ticks one.",
    "↑ ↓ and the page keys move. Enter or a double click opens; a corpus meeting is downloaded first.",
    "Esc clears the filter, then quits. So does q, unless a name in the list starts with it.",
    "In a meeting, ? lists every key and L comes back here.",
)


class LibraryScreen(ListScreen):
    def __init__(self, show: Callable[[Session], None], missing: MissingDataError | None = None) -> None:
        field = Field(placeholder="Type a name, a path or what was said", on_first_key=self._first_key)
        super().__init__(field, _HINTS | {"esc": "quit"})
        self.notice = Label(markup=False, id="notice")
        self.shown: list[shelf.Offer] = []
        self._offers: list[shelf.Offer] = []
        self._said: list[shelf.Offer] = []
        self._cards: dict[str, Card] = {}
        self._filter = ""
        self._show = show
        self._missing = missing

    def compose(self) -> ComposeResult:
        self.notice.display = False
        yield from (self.notice, self.field, self.list, self.footer)

    def on_screen_resume(self) -> None:
        self._offer(shelf.offers(self._cards))
        if self._missing:
            self.show_error(self._missing)
            self._missing = None
        self.start_job("index", lambda progress: shelf.cards(shelf.sources_here(), progress), self._indexed)

    def on_screen_suspend(self) -> None:
        self.cancel_job("index")

    def _indexed(self, cards: dict[str, Card]) -> None:
        """Words can be searched by now. The subjects follow, a few meetings at a time, the latest first."""
        self._cards = cards
        self._search()
        self._described({}, [source for source in reversed(cards) if cards[source].models is None])

    def _described(self, cards: dict[str, Card], rest: list[str]) -> None:
        self._cards |= cards
        self.submit("offers", partial(shelf.offers, dict(self._cards)), self._offer)
        if rest:
            work = partial(shelf.cards, rest[:_AT_ONCE], with_models=True)
            self.start_job("index", work, lambda cards: self._described(cards, rest[_AT_ONCE:]))

    def _offer(self, offers: list[shelf.Offer]) -> None:
        self._offers = offers
        self._list(keep_place=True)

    def _search(self) -> None:
        def show(found: list[shelf.Offer]) -> None:
            self._said = found
            self._list(keep_place=True)

        self.worker.cancel("said")
        if len(self._filter) > 1 and self._cards:
            self.submit("said", partial(shelf.said, list(self._cards), self._filter), show)

    def on_input_changed(self) -> None:
        if self.field.value.strip() != self._filter:
            self._filter = self.field.value.strip()
            self.tell("")
            self._said = []
            self._list()
            self._search()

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

    def action_help(self) -> None:
        page = Page("Library", [paragraph for text in _HELP for paragraph in (plain(text), BLANK)])
        self.app.push_screen(PageScreen(lambda screen: screen.fill(page)))

    def action_back(self) -> None:
        if "open" in self.jobs:
            self.cancel_job("open")
            self.tell("")
        elif self.field.value:
            self.field.value = ""
        else:
            self.app.exit()

    async def action_open(self) -> None:
        await self.field.typed()
        self.on_input_changed()
        if self.shown:
            self._open(self.shown[self.list.position].source, self.shown[self.list.position].line)

    def action_tab(self) -> None:
        self.app.push_screen(TasksScreen(self._open))

    def _open(self, source: str, line: int | None) -> None:
        def opened(session: Session) -> None:
            self.tell("")
            self._show(session)

        self.notice.display = False
        if may_transcribe(request := OpenRequest(source, line=line)):
            screen = TranscribingScreen(request, opened, lambda e: self.show_error(e) if e else None)
            self.app.push_screen(screen)
            return
        self.tell(f"Opening {one_line(Path(source).name)}…")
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
        caption = counted(len(self.shown), "meeting")
        if self._said:
            caption += f", {counted(len(self._said), 'passage')}"
        self.shown += self._said if self._filter else []
        longest = max((len(offer.name) for offer in self.shown), default=0)
        name_width = min(longest + 2, self.app.size.width * 2 // 5)
        paragraphs: list[Paragraph] = []
        for group, offers in groupby(enumerate(self.shown), lambda numbered: numbered[1].group):
            begin_section(paragraphs, group)
            for place, offer in offers:
                name = (*fit(styled(f" {offer.name}", "bold"), name_width), (" ", ""))
                paragraphs.append(Paragraph(styled(offer.note, "muted"), name, (place,)))
        at = self.shown.index(current) if current in self.shown else 0
        self.list.show(Page("meetsum-tui · library", paragraphs, caption, "Nothing matches."), at)
