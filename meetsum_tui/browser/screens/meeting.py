"""An open meeting: keeps the panes supplied from the worker, and offers what the actions need."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from textual.timer import Timer

from meetsum_core.common.printable import counted
from meetsum_core.errors import InputError
from meetsum_core.settings import Curation
from meetsum_core.store.edits import Edits
from meetsum_tui.browser.pages.detail import Detail
from meetsum_tui.browser.pages.entries import BLANK, Entry, Page, plain
from meetsum_tui.browser.quotes import side_name
from meetsum_tui.browser.screens.page import PageScreen
from meetsum_tui.browser.screens.panes import PanesScreen
from meetsum_tui.browser.state import preferences, trails
from meetsum_tui.browser.state.reading import Reading, Trail
from meetsum_tui.browser.state.session import Choice, Frame, Session
from meetsum_tui.browser.state.warming import Warming
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import Prompt, PromptRequest

Result = TypeVar("Result")
MARK_SECONDS = 2.0  # how long the lines that entered or left stay marked


class MeetingScreen(PanesScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(Reading(session.first_frame))
        self.session: Session = session
        self.choice: Choice = session.first_frame.choice  # as asked for; the frame may lag behind
        self.prompt: Prompt | None = None
        self._asked_from: Pane = self.transcript
        self._warming = Warming(session)
        self._marks_timer: Timer | None = None
        self.is_blank = session.request.blank
        self._last_complete: Frame | None = None
        self._prepared: set[str] = set()
        self._when_complete: dict[object, Callable[[], None]] = {}
        self._detail_for: tuple[object, ...] = ()

    def on_mount(self) -> None:
        self.call_after_refresh(self._after_first_paint)
        self.set_interval(1, self._follow_other_browsers)

    def on_unmount(self) -> None:
        with suppress(InputError):  # where a signal ends the browser, nobody can be asked
            self.session.edits.save()

    @property
    def curation(self) -> Curation:
        """As it stands now, with the edits of other browsers; the frame may lag behind."""
        return replace(self.session.edits.curation, blank=self.is_blank)

    @contextmanager
    def editing(self, notice: str = "") -> Iterator[Edits]:
        try:
            yield self.session.edits
            if notice:
                self.tell(f"{notice}; u undoes.")
        finally:  # an edit that could not be saved still shows
            self.retune(self.choice)

    def leave(self, then: Callable[[], object]) -> None:
        """Tries once more to save what could not be, and asks before giving it up."""
        try:
            self.session.edits.save()
        except InputError as error:
            stay = Entry((plain("Stay, and try again later"),), (plain(str(error), "warning"), BLANK), (0,))
            go = Entry((plain("Leave, and lose those edits"),), (), (1,))
            self.show_page(Page("Unsaved edits", (stay, go), "enter chooses"), lambda n: n and then())
        else:
            then()

    def compute(self, name: str, work: Callable[[Frame], Result], deliver: Callable[[Result], None]) -> None:
        """Works on the complete frame of the present choice, off the UI thread."""
        if not self._transcripts <= self._prepared:
            self._when_complete[name] = partial(self.compute, name, work, deliver)
            return
        choice, curation = self.choice, self.curation
        self.submit(name, lambda: work(self.session.frame(choice, curation)), deliver)

    def retune(self, choice: Choice) -> None:
        self.choice, curation = choice, self.curation
        if (transcripts := self._transcripts) <= self._prepared:
            self.compute("frame", lambda frame: frame, self._take)
            return

        def show(_: None) -> None:
            self._prepared.update(transcripts)
            self.retune(self.choice)

        self.submit("frame", partial(self.session.early_frame, choice, curation), self._take)
        if (name := f"prepare {sorted(transcripts)}") not in self.jobs:
            self.start_job(name, partial(self.session.prepare, choice, curation), show)

    def once_complete(self, then: Callable[[], None]) -> None:
        """Now, or as soon as the frame under way is on screen."""
        if self.worker.is_running("frame") or not self.reading.frame.is_complete:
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

    def show_page(self, page: Page, choose: Callable[[int], object] | None = None, at: int = 0) -> None:
        self.app.push_screen(PageScreen(lambda screen: screen.fill(page, at), choose))

    def open_page(
        self, build: Callable[[Frame, int, int], Page], choose: Callable[[int], None] | None = None
    ) -> None:
        def fill(screen: PageScreen) -> None:
            width, height = screen.room
            self.compute("page", lambda frame: build(frame, width, height), screen.fill)

        self.app.push_screen(PageScreen(fill, choose))

    async def ask(self, request: PromptRequest) -> None:
        self._asked_from = self.pane
        self.prompt = prompt = Prompt(request)
        await self.mount(prompt)
        self.set_focus(prompt.field, scroll_visible=False)

    def show_footer(self) -> None:
        super().show_footer()
        if self.prompt:
            self.prompt.status.update(self.footer.status[-1][0] + " " if self.footer.status else "")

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
        elif self.pane is not self.detail and line not in self.detail.targets:
            linking = (n for n, entry in enumerate(self.detail.content.entries) if line in entry.targets)
            self.detail.go_to(next(linking, self.detail.position))

    def show_error(self, error: InputError) -> None:
        super().show_error(error)
        if not self.worker.is_running("frame"):  # such as an ASR file that turns out to be damaged
            self.choice = (self._last_complete or self.reading.frame).choice
            if self._last_complete and not self.reading.frame.is_complete:
                self.retune(self.choice)

    def began_waiting(self) -> None:
        super().began_waiting()
        if self.worker.is_running("detail"):
            self.detail.show(Page(self.detail.content.title, empty_text="Working…"))

    def on_descendant_focus(self) -> None:
        if self.prompt and self.prompt.is_mounted and self.focused is not self.prompt.field:
            self.set_focus(self.prompt.field, scroll_visible=False)
        self.show_footer()

    @property
    def _transcripts(self) -> set[str]:
        return {side.transcript for side in self.choice.sides}

    def _follow_other_browsers(self) -> None:
        frame = self.reading.frame
        if frame.is_complete and not self.worker.busy and frame.view.curation != self.curation:
            self.retune(self.choice)

    def _after_first_paint(self) -> None:
        session = self.session
        for notice in (*session.source.meeting.notices, *session.edits.notices):
            self.notify(notice, severity="warning", timeout=10, markup=False)
        self.retune(self.choice)
        if session.name_to_reopen:
            self.submit(
                "recent", partial(preferences.remember_opened, session.name_to_reopen), lambda _: None
            )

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
            self.submit("marks", partial(trails.of_search, frame, reading.trail.label), self._renew_search)
        if not frame.is_complete:
            return
        self._last_complete = frame
        self.worker.hold_chores()
        self.worker.when_idle(self._warming.steps(frame))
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

    async def close_prompt(self, prompt: Prompt, *, accepted: bool) -> None:
        question = prompt.question
        answer = await prompt.field.typed()
        self.prompt, prompt.display = None, False
        self.focus_pane(self._asked_from)
        prompt.remove()
        if accepted and (answer or question.allow_empty):
            question.on_answer(question.completed(answer))
        else:
            question.on_cancel()


def _describe(reading: Reading, before: Frame) -> str:
    """What a control did to the summary; nothing where it changed the view or the question."""
    now, then = reading.frame.choice, before.choice
    if now.settings.about != then.settings.about or now.changed(transcript="human").settings == (
        then.changed(transcript="human").settings
    ):
        return ""
    told = []
    for view in reading.frame.views:
        changes = [
            change for (side, _), change in reading.changes.items() if side == view.settings.transcript
        ]
        if changes:
            side = f"{side_name(view)}: " if now.side_by_side else ""
            told.append(
                f"{side}{counted(changes.count('entered'), 'line')} entered, {changes.count('left')} left."
            )
    if told and reading.trail is None:
        told.append("f shows each.")
    return " ".join(told) or ("The same lines are chosen." if now.side_by_side == then.side_by_side else "")
