"""The two maps of the meeting: its topics, and the strip."""

from collections import Counter
from functools import lru_cache

from textual import events

from meetsum_core.common.clock import format_time
from meetsum_tui.browser.quotes import place_keywords
from meetsum_tui.browser.spans import Row, fit, hanging, joined, marked, styled, width_of, wrap
from meetsum_tui.browser.widgets.canvas import ReadingCanvas
from meetsum_tui.browser.widgets.pane import Block, Pane

_DENSITY = " ▏▎▍▌▋▊▉█"


class TopicsPane(ReadingCanvas, Pane, can_focus=True):
    def block(self, position: int, width: int) -> Block:
        topic, trail = self.reading.frame.topics[position], self.reading.trail
        number = styled(f"{position + 1} ", "bold primary")
        time = styled(f"{format_time(topic.start)} ", "muted") if topic.start is not None else ()
        selected = (trail.label, trail.lines) if trail else None
        roles = [
            f"{'found' if (word.text, word.mentions) == selected else ''} @{position}:{n}"
            for n, word in enumerate(topic.keywords)
        ]
        in_title, others = place_keywords(topic)
        title = marked(topic.title, "bold", [(*span, roles[n]) for n, span in in_title.items()])
        further = [styled(topic.keywords[n].text, f"muted {roles[n]}") for n in others]
        room = max(width - width_of(number), 0)
        rows = wrap((*time, *title), room)
        rows += wrap(joined(further, (", ", "muted")), room) if further else ()
        gap = [fit((), width)] if position and self.outer_size.height > 20 else []
        return Block(gap + [fit(row, width) for row in hanging(number, rows)], len(gap))

    def title(self, width: int) -> Row:
        return self.label(styled("Topics"))

    def empty_text(self) -> str:
        return "Finding topics…"


class MeetingStrip(ReadingCanvas):
    """One column for the whole meeting: its topics, the summary, the matches and the reader's place."""

    def draw(self, width: int, height: int) -> list[Row]:
        reading, lines = self.reading, len(self.reading.meeting.utterances)
        summary = _by_row(reading.frame.summary, lines, height)
        matches = _by_row(reading.trail.lines if reading.trail else (), lines, height)
        most = max(summary.values(), default=1)
        starts = {topic.first * height // lines: n for n, topic in enumerate(reading.frame.topics, 1)}
        place = reading.cursor * height // lines
        rows = []
        for y in range(height):
            shade = "cursor" if y == place else ""
            topic = (f"{starts[y]:>2}", f"{shade} primary") if y in starts else (" ╎", f"{shade} faint")
            density = (_DENSITY[-(-8 * summary[y] // most)], f"{shade} accent")
            sign = ("◀", "cursor bold") if y == place else ("•" if matches[y] else " ", "bold warning")
            rows.append(fit((topic, density, sign), width))
        return rows

    def on_click(self, event: events.Click) -> None:
        lines, height = len(self.reading.meeting.utterances), max(self.outer_size.height, 1)
        self.post_message(self.Followed(self, str(max(0, min(-(-event.y * lines // height), lines - 1)))))


@lru_cache(maxsize=4)
def _by_row(marked: tuple[int, ...], lines: int, height: int) -> Counter[int]:
    return Counter(index * height // lines for index in marked)
