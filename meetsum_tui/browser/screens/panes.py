"""The meeting's panes: which show at what size, and how they follow one another."""

from bisect import bisect_left

from textual.app import ComposeResult
from textual.widget import Widget

from meetsum_tui.browser.pages.card import CARD
from meetsum_tui.browser.pages.detail import Detail
from meetsum_tui.browser.quotes import LinePrefix
from meetsum_tui.browser.screens.working import WorkingScreen
from meetsum_tui.browser.spans import Row, fit
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.widgets.footer import Hint
from meetsum_tui.browser.widgets.header import Header
from meetsum_tui.browser.widgets.meeting_strip import MeetingStrip
from meetsum_tui.browser.widgets.page_pane import PagePane
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.summary import SummaryPane
from meetsum_tui.browser.widgets.topics import TopicsPane
from meetsum_tui.browser.widgets.transcript import TranscriptPane

_WIDE = 130  # from here on the detail pane stands beside the others, and not in the summary's place
_DETAIL = 54  # its width there, as in app.tcss
_COLUMN = 48  # what a column of the transcript should keep before the topics get room

_HELP = Hint("?", "help", "help")
_OUTCOME_HINTS = (Hint("o", "overview", "overview"), Hint("V", "review", "review"))
_CARD_HINTS = (
    Hint("y", "accept", "accept"),
    Hint("n", "reject", "reject"),
    Hint("w", "wording", "wording"),
    Hint("o", "owner", "owner"),
    Hint("d", "due", "due"),
    Hint("t", "done", "done"),
    Hint("←/→", "skip", "skip"),
    Hint("u", "undo", "undo"),
    Hint("esc", "close", "back"),
)
_HINTS = (
    Hint("n/p", "summary", "next_summary"),
    Hint("+/-", "length", "longer"),
    Hint("/", "search", "search"),
    Hint("a", "ask", "ask"),
    Hint("e", "export", "export"),
)
_ASR_HINTS = (Hint("</>", "n-best", "deeper"), Hint("1/2/3", "levels", "spkr"), Hint("m", "method", "method"))
_EDIT_HINTS = (Hint("x", "drop", "drop"), Hint("space", "pin", "pin"), Hint("u", "undo", "undo"))
_FURTHER_HINTS = (
    Hint("i", "item", "card"),
    Hint("w", "why", "why"),
    Hint("[ ]", "topic", "next_topic"),
    Hint("d", "decisions", "next_finding"),
    Hint("z", "fold", "fold"),
    Hint("s", "speakers", "speakers"),
    Hint("L", "library", "library"),
    Hint("q", "quit", "quit"),
)


class _Group(Widget):
    BLANK = True  # its panes cover it


class PanesScreen(WorkingScreen):
    AUTO_FOCUS = "#transcript"

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading
        self.prefix = LinePrefix(reading.meeting)
        self.header = Header(reading, self.prefix, "header")
        self.topics = TopicsPane(reading, "topics")
        self.transcript = TranscriptPane(reading, self.prefix, "transcript")
        self.strip = MeetingStrip(reading, "strip")
        self.summary = SummaryPane(reading, self.prefix, "summary")
        self.detail = PagePane("detail")
        self.detail_kind: Detail | None = None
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

    def status(self) -> Row:
        trail, cursor = self.reading.trail, self.reading.cursor
        if review := self.reading.review:
            return ((f" {review.at + 1}/{len(review.lines)}", "bold"),)
        if trail is None:
            return ()
        at = bisect_left(trail.lines, cursor)
        place = at + 1 if trail.lines[at : at + 1] == (cursor,) else "–"
        label: Row = ((f" {trail.label}", "accent"),)
        label = fit(label, 22) if len(trail.label) > 21 else label
        return (*label, (f" {place}/{len(trail.lines)}" if trail.lines else " no match", "bold"))

    def show_footer(self) -> None:
        self.footer.hints = (*dict.fromkeys(self._hints()), _HELP)
        super().show_footer()

    def on_resize(self) -> None:
        self.lay_out()

    def _hints(self) -> list[Hint]:
        reading, hints = self.reading, []
        if self.detail_kind == CARD:
            return list(_CARD_HINTS)
        if reading.trail:
            hints.append(Hint("f/F", "next/previous", "next_match"))
        if reading.trail or self.detail_kind or reading.is_narrowed or reading.frame.choice.settings.about:
            hints.append(Hint("esc", "back", "back"))
        if self.pane is self.detail and self.detail.has_cursor:
            hints.append(Hint("←/→", "links", "right"))
        elif self.pane is self.topics:
            hints.append(Hint("←/→", "keywords", "right"))
        elif self.pane is self.summary:
            hints += [Hint("enter", "go there", "choose"), *_EDIT_HINTS, _HINTS[-1]]
        elif self.detail_kind:
            hints.append(Hint("tab", "pane", "next_pane"))
        elif reading.frame.choice.settings.about:
            hints += [_HINTS[0], *_EDIT_HINTS[:2], _HINTS[-1], _HINTS[3]]
        asr, lists = reading.meeting.asr, Hint("h", "list", "hypotheses")
        if asr and reading.meeting.has_human:
            view = Hint("v", "view", "view")
            if reading.frame.views[-1].settings.transcript == "asr":
                hints += [view, *_ASR_HINTS, lists]
            hints += [*_OUTCOME_HINTS, *_HINTS[:2], *_ASR_HINTS[1:], view, *_HINTS[2:3], _ASR_HINTS[0]]
        elif asr and asr.depth > 1:
            hints += [*_OUTCOME_HINTS, *_HINTS[:3], _ASR_HINTS[0], lists]
        return [*hints, *_OUTCOME_HINTS, _HINTS[-1], *_HINTS, *_EDIT_HINTS[:2], *_FURTHER_HINTS]

    def _arrange(self) -> None:
        width, height = self.app.size
        beside = self.detail_kind is not None and self.is_wide
        room = width - _DETAIL * beside - _COLUMN * len(self.reading.frame.views)
        shown = {
            self.topics: room >= (48 if self.detail_kind == CARD else 24)
            if self._topics_wanted is None
            else self._topics_wanted,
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
