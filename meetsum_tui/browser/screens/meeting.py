"""An open meeting: keeps the panes supplied from the worker, and offers what the actions need."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from textual.timer import Timer

from meetsum_core.common.jobs import Result
from meetsum_core.common.printable import counted
from meetsum_core.errors import InputError
from meetsum_core.store.edits import Edits
from meetsum_core.view import View
from meetsum_tui.browser.pages.entries import BLANK, Detail, Page, Paragraph, plain
from meetsum_tui.browser.quotes import side_name
from meetsum_tui.browser.screens.page import PageScreen
from meetsum_tui.browser.screens.panes import PanesScreen
from meetsum_tui.browser.spans import styled
from meetsum_tui.browser.state import preferences
from meetsum_tui.browser.state.controls import Choice
from meetsum_tui.browser.state.reading import Reading, Trail
from meetsum_tui.browser.state.session import Frame, Session
from meetsum_tui.browser.widgets.prompt import Prompt

MARK_SECONDS = 2.0  # how long the lines that entered or left stay marked


class MeetingScreen(PanesScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(Reading(session.first_frame))
        self.session: Session = session
        self.choice: Choice = session.first_frame.choice  # as asked for; the frame may lag behind
        self._marks_timer: Timer | None = None
        self._last_complete: Frame | None = None
        self._prepared: set[str] = set()
        self._when_complete: dict[object, Callable[[], object]] = {}
        self._detail_for: tuple[object, ...] = ()

    def on_mount(self) -> None:
        self.call_after_refresh(self._after_first_paint)
        self.set_interval(1, self._follow_other_browsers)

    def on_unmount(self) -> None:
        with suppress(InputError):  # where a signal ends the browser, nobody can be asked
            self.session.edits.save()

    @property
    def view(self) -> View:
        return self.reading.frame.view

    @contextmanager
    def editing(self, notice: str = "") -> Iterator[Edits]:
        try:
            yield self.session.edits
            if notice:
                self.tell(f"{notice}; u undoes.")
        finally:  # an edit that could not be saved still shows
            self.retune()

    def leave(self, then: Callable[[], object]) -> None:
        """Tries once more to save what could not be, and asks before giving it up."""
        try:
            self.session.edits.save()
        except InputError as error:
            stay = Paragraph(styled("Stay, and try again later"), targets=(0,))
            go = Paragraph(styled("Leave, and lose those edits"), targets=(1,))
            page = Page("Unsaved edits", [plain(str(error), "warning"), BLANK, stay, go], "enter chooses")
            self.show_page(page, lambda goes: goes and then())
        else:
            then()

    def compute(self, name: str, work: Callable[[Frame], Result], deliver: Callable[[Result], None]) -> None:
        """Works on the complete frame of the present choice, off the UI thread."""
        if not self._transcripts <= self._prepared:
            self._when_complete[name] = partial(self.compute, name, work, deliver)
            return
        choice, curation = self.choice, self.session.curation
        self.submit(name, lambda: work(self.session.frame(choice, curation)), deliver)

    def retune(self, choice: Choice | None = None) -> None:
        """Without a choice, the present one is computed anew."""
        self.choice = choice = choice or self.choice
        curation = self.session.curation
        if (transcripts := self._transcripts) <= self._prepared:
            self.compute("frame", lambda frame: frame, self._take)
            return

        def show(_: None) -> None:
            self._prepared.update(transcripts)
            self.retune()

        self.submit("frame", partial(self.session.early_frame, choice, curation), self._take)
        if (name := f"prepare {sorted(transcripts)}") not in self.jobs:
            self.start_job(name, partial(self.session.prepare, choice, curation), show)

    def once_complete(self, then: Callable[[], object]) -> None:
        """Now, or as soon as the frame under way is on screen."""
        if "frame" in self.worker.tasks or not self.reading.frame.is_complete:
            self._when_complete[then] = then
        else:
            then()

    def show_detail(self, kind: Detail | None) -> None:
        self.detail_kind = kind
        self.reading.annotator = self.reading.picks = self.reading.review = None
        self.worker.cancel("detail")
        self._when_complete.pop("detail", None)
        self._detail_for = ()
        self.detail.show(Page("", empty_text="Working…"))
        self.lay_out()

    def toggle(self, kind: Detail) -> None:
        self.show_detail(None if self.detail_kind == kind else kind)

    def show_page(self, page: Page, choose: Callable[[int], object] | None = None) -> None:
        self.app.push_screen(PageScreen(lambda screen: screen.fill(page), choose))

    def open_page(
        self, build: Callable[[Frame, int, int], Page], choose: Callable[[int], None] | None = None
    ) -> None:
        def fill(screen: PageScreen) -> None:
            width, height = screen.room
            self.compute("page", lambda frame: build(frame, width, height), screen.fill)

        self.app.push_screen(PageScreen(fill, choose))

    def cursor_moved(self) -> None:
        super().cursor_moved()
        kind, line = self.detail_kind, self.reading.cursor
        if kind is None:
            return
        width = max(self.detail_width - 3, 1)
        wanted = (kind, self.reading.frame, width, line if kind.follows_cursor else None)
        if wanted != self._detail_for:
            self._detail_for = wanted
            self.compute("detail", lambda frame: kind.build(frame, line, width), self.detail.show)
        elif self.pane is not self.detail:
            self.detail.go_to_link(line)

    def show_error(self, error: InputError) -> None:
        super().show_error(error)
        if "frame" not in self.worker.tasks:  # such as an ASR file that turns out to be damaged
            self.choice = (self._last_complete or self.reading.frame).choice
            if self._last_complete and not self.reading.frame.is_complete:
                self.retune()

    def show_waiting(self) -> None:
        super().show_waiting()
        if "detail" in self.worker.tasks:
            self.detail.show(Page(self.detail.content.title, empty_text="Working…"))

    @property
    def _transcripts(self) -> set[str]:
        return {side.transcript for side in self.choice.sides}

    def _follow_other_browsers(self) -> None:
        frame = self.reading.frame
        if frame.is_complete and not self.worker.busy and frame.view.curation != self.session.curation:
            self.retune()

    def _after_first_paint(self) -> None:
        session = self.session
        for notice in (*session.source.meeting.notices, *session.edits.notices):
            self.notify(notice, severity="warning", timeout=10, markup=False)
        self.retune()
        if name := session.name_to_reopen:
            self.submit("recent", partial(preferences.remember_opened, name), lambda _: None)

    def _take(self, frame: Frame) -> None:
        reading, before = self.reading, self.reading.frame
        reading.take(frame)
        self.lay_out()
        if self._marks_timer:
            self._marks_timer.stop()
        if reading.changes:
            self._marks_timer = self.set_timer(MARK_SECONDS, self._clear_marks)
        if frame.choice != before.choice and frame.is_complete and not self.footer.notice:
            self.tell(_describe(reading, before))
        if reading.trail and reading.trail.is_search and frame.choice.sides != before.choice.sides:
            self.submit("marks", partial(Trail.of_search, frame, reading.trail.label), self._renew_search)
        if not frame.is_complete:
            return
        self._last_complete = frame
        self.worker.when_idle(self.session.work_ahead(frame))
        waiting, self._when_complete = self._when_complete, {}
        for then in waiting.values():
            with self.reporting():
                then()

    def _renew_search(self, trail: Trail) -> None:
        if self.reading.trail and self.reading.trail.label == trail.label and self.reading.trail != trail:
            self.reading.trail = trail
            self.lay_out()

    def _clear_marks(self) -> None:
        self.reading.changes = {}
        self.lay_out()


class Action(NamedTuple):
    """The one definition behind a key, its entry in the palette and its line in the help."""

    keys: str  # as the help shows them, parted by spaces
    title: str
    run: Callable[[MeetingScreen], Prompt | Awaitable[object] | None]  # a Prompt is put to the reader
    check: Callable[[MeetingScreen], object] = lambda screen: None  # raises Refused where it cannot apply
    waits: bool = False  # runs only once the topics and items are on screen, and asks nothing


def _describe(reading: Reading, before: Frame) -> str:
    """What a control did to the summary; nothing where it changed the view or the question."""
    now, then = reading.frame.choice, before.choice
    only_the_view = now.changed(transcript="human").settings == then.changed(transcript="human").settings
    if only_the_view or now.settings.about != then.settings.about:
        return ""
    told = []
    for view in reading.frame.views:
        side = view.settings.transcript
        if changes := [change for (on, _), change in reading.changes.items() if on == side]:
            name = f"{side_name(view)}: " if now.side_by_side else ""
            entered, left = changes.count("entered"), changes.count("left")
            told.append(f"{name}{counted(entered, 'line')} entered, {left} left.")
    if told and reading.trail is None:
        told.append("f shows each.")
    return " ".join(told) or ("The same lines are chosen." if now.side_by_side == then.side_by_side else "")
