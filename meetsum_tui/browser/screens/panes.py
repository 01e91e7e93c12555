"""The meeting's panes: which show at what size, and how they follow one another."""

from textual.app import ComposeResult
from textual.widget import Widget

from meetsum_tui.browser.pages.entries import Detail
from meetsum_tui.browser.pages.minutes import CARD
from meetsum_tui.browser.screens.working import WorkingScreen
from meetsum_tui.browser.spans import Row, fit, styled
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.widgets.header import Header
from meetsum_tui.browser.widgets.lines import SummaryPane, TranscriptPane
from meetsum_tui.browser.widgets.page_pane import PagePane
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import Prompt, PromptBar
from meetsum_tui.browser.widgets.topics import MeetingStrip, TopicsPane

_WIDE = 130  # from here on the detail pane stands beside the others, and not in the summary's place
_DETAIL = 54  # its width there, as in app.tcss
_COLUMN = 48  # what a column of the transcript should keep before the topics get room

# The footer's hints.
_VERDICTS = {"y": "accept", "n": "reject"}
_FIELDS = {"w": "wording", "o": "owner", "d": "due", "t": "done"}
_OUTCOMES = {"o": "overview", "V": "review"}
_SUMMARY = {"n/p": "summary", "+/-": "length"}
_METHOD = {"1/2/3": "levels", "m": "method"}
_EDITS = {"x": "drop", "space": "pin"}
_FURTHER = {"i": "item", "w": "why", "[ ]": "topic", "d": "decisions", "z": "fold", "s": "speakers"}


class _Group(Widget):
    BLANK = True  # its panes cover it


class PanesScreen(WorkingScreen):
    AUTO_FOCUS = "#transcript"

    def __init__(self, reading: Reading) -> None:
        super().__init__({})
        self.reading = reading
        self.header = Header(reading, "header")
        self.topics = TopicsPane(reading, "topics")
        self.transcript = TranscriptPane(reading, "transcript")
        self.strip = MeetingStrip(reading, "strip")
        self.summary = SummaryPane(reading, "summary")
        self.detail = PagePane("detail")
        self.detail_kind: Detail | None = None
        self.prompt: PromptBar | None = None
        self._asked_from: Pane = self.transcript
        self._topics_wanted: bool | None = None  # None leaves it to the width
        self._lingering: int | None = None  # a line that has left the summary stays while the cursor does

    def compose(self) -> ComposeResult:
        self.lay_out()
        yield self.header
        with _Group(id="body"):
            with _Group(id="meeting"):
                yield _Group(self.topics, self.transcript, self.strip, id="upper")
                yield self.summary
            yield self.detail
        yield self.footer

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= _WIDE

    @property
    def detail_width(self) -> int:
        return _DETAIL if self.is_wide else self.app.size.width

    @property
    def pane(self) -> Pane:
        return self.focused if isinstance(self.focused, Pane) else self.transcript

    def lay_out(self) -> None:
        """After anything but the cursor has changed."""
        reading = self.reading
        self._arrange()
        self.transcript.set_items(reading.shown_lines, reading.cursor)
        lines = reading.summary_lines
        on_it = self.pane is self.summary and self.summary.item == reading.cursor and reading.frame.summary
        self._lingering = reading.cursor if on_it and reading.cursor not in lines else None
        if self._lingering is not None:
            lines = sorted([*lines, self._lingering])
        self.summary.set_items(lines, reading.cursor)
        self.topics.set_items(range(len(reading.frame.topics)), reading.topic or 0)
        self.header.redraw()
        self.cursor_moved()

    def go_to(self, line: int) -> None:
        trail = self.reading.trail
        if not (trail and line in trail.lines):  # a match may lie in text that is not on screen
            line = self.reading.first_spoken(line)
        self.reading.cursor = line
        self.transcript.go_to(line)
        if self.transcript.item != line or self._lingering not in (None, line):
            self.lay_out()
            return
        self.summary.go_to(line)
        self.topics.go_to(self.reading.topic or 0)
        self.cursor_moved()

    def follow(self, pane: Pane) -> None:
        """Brings the other panes to where one was moved."""
        if pane.item is None or pane is self.detail:
            return
        if pane is not self.topics:
            self.go_to(pane.item)
        elif pane.item != self.reading.topic:
            self.go_to(self.reading.frame.topics[pane.item].first)

    def cursor_moved(self) -> None:
        self.transcript.redraw()
        self.strip.redraw()
        self.show_footer()

    def focus_pane(self, pane: Pane) -> None:
        self.set_focus(pane if pane.display else self.transcript, scroll_visible=False)
        self.show_footer()

    def step_pane(self, direction: int) -> None:
        in_order: list[Pane] = [self.transcript, self.summary, self.detail, self.topics]
        panes = [pane for pane in in_order if pane.display]
        self.focus_pane(panes[(panes.index(self.pane) + direction) % len(panes)])
        if self.pane is self.summary:  # so that the keys act on the line that its cursor shows
            self.follow(self.summary)

    def toggle_topics(self) -> None:
        self._topics_wanted = not self.topics.display
        self.lay_out()

    async def ask(self, question: Prompt) -> None:
        self._asked_from = self.pane
        self.prompt = prompt = PromptBar(question)
        await self.mount(prompt)
        self.set_focus(prompt.field, scroll_visible=False)

    async def close_prompt(self, prompt: PromptBar, *, accepted: bool) -> None:
        question = prompt.question
        answer = await prompt.field.typed()
        self.prompt, prompt.display = None, False
        self.focus_pane(self._asked_from)
        prompt.remove()
        if accepted and (answer or question.allow_empty):
            question.on_answer(question.completed(answer))
        else:
            question.on_cancel()

    def status(self) -> Row:
        if review := self.reading.review:
            return styled(f" {review.at + 1}/{len(review.lines)}", "bold")
        if (trail := self.reading.trail) is None:
            return ()
        place = trail.place_of(self.reading.cursor) or "–"
        label = styled(f" {trail.label}", "accent")
        label = fit(label, 22) if len(trail.label) > 21 else label
        return (*label, (f" {place}/{len(trail.lines)}" if trail.lines else " no match", "bold"))

    def show_footer(self) -> None:
        self.footer.hints = self._hints() | {"?": "help"}
        super().show_footer()
        if self.prompt:
            self.prompt.status.update(self.footer.status[-1][0] + " " if self.footer.status else "")

    def on_descendant_focus(self) -> None:
        if self.prompt and self.prompt.is_mounted and self.focused is not self.prompt.field:
            self.set_focus(self.prompt.field, scroll_visible=False)
        self.show_footer()

    def on_resize(self) -> None:
        self.lay_out()

    def _hints(self) -> dict[str, str]:
        """What matters now comes first. A key keeps the place where it was first named."""
        reading, hints = self.reading, {}
        if self.detail_kind == CARD:
            return _VERDICTS | _FIELDS | {"←/→": "skip", "u": "undo", "esc": "close"}
        if reading.trail:
            hints["f/F"] = "next/previous"
        if reading.trail or self.detail_kind or reading.is_narrowed or reading.frame.choice.settings.about:
            hints["esc"] = "back"
        if self.pane is self.detail and self.detail.has_cursor:
            hints["←/→"] = "links"
        elif self.pane is self.topics:
            hints["←/→"] = "keywords"
        elif self.pane is self.summary:
            hints |= {"enter": "go there", **_EDITS, "u": "undo", "e": "export"}
        elif self.detail_kind:
            hints["tab"] = "pane"
        elif reading.frame.choice.settings.about:
            hints |= {"n/p": "summary", **_EDITS, "e": "export", "a": "ask"}
        asr = reading.meeting.asr
        if asr and reading.meeting.has_human:
            if reading.frame.views[-1].settings.transcript == "asr":
                hints |= {"v": "view", "</>": "n-best", **_METHOD, "h": "list"}
            hints |= {**_OUTCOMES, **_SUMMARY, **_METHOD, "v": "view", "/": "search", "</>": "n-best"}
        elif asr and asr.depth > 1:
            hints |= {**_OUTCOMES, **_SUMMARY, "/": "search", "</>": "n-best", "h": "list"}
        hints |= {**_OUTCOMES, "e": "export", **_SUMMARY, "/": "search", "a": "ask", **_EDITS, **_FURTHER}
        return hints | {"L": "library", "q": "quit"}

    def _arrange(self) -> None:
        width, height = self.app.size
        beside = self.detail_kind is not None and self.is_wide
        room = width - _DETAIL * beside - _COLUMN * len(self.reading.frame.views)
        topics_fit = room >= (48 if self.detail_kind == CARD else 24)
        shown = {
            self.topics: topics_fit if self._topics_wanted is None else self._topics_wanted,
            self.strip: width >= 40,
            self.summary: height >= 12 and (self.detail_kind is None or beside),
            self.detail: self.detail_kind is not None,
        }
        for widget, display in shown.items():
            if widget.display != display:
                if not display and self.focused is widget:
                    self.focus_pane(self.transcript)
                widget.display = display
        self.set_class(self.is_wide, "wide")
        self.set_class(self.detail_kind == CARD and not self.is_wide, "card")
        self.set_class(height < 10, "low")
        self.set_class(height >= 36, "tall")
