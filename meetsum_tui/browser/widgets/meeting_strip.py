"""The whole meeting in one column: its topics, where the summary and the matches lie, the reader's place."""

from collections import Counter
from functools import lru_cache

from textual import events

from meetsum_tui.browser.spans import Row, fit
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.widgets.canvas import Canvas

_DENSITY = " ▏▎▍▌▋▊▉█"


class MeetingStrip(Canvas):
    def __init__(self, reading: Reading, id: str) -> None:
        super().__init__(id)
        self.reading = reading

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
            row = (
                (
                    f"{starts[y]:>2}" if y in starts else " ╎",
                    f"{shade} {'primary' if y in starts else 'faint'}",
                ),
                (_DENSITY[-(-8 * summary[y] // most)], f"{shade} accent"),
                (
                    "◀" if y == place else "•" if matches[y] else " ",
                    f"{shade} bold {'' if shade else 'warning'}",
                ),
            )
            rows.append(fit(row, width))
        return rows

    def on_click(self, event: events.Click) -> None:
        lines, height = len(self.reading.meeting.utterances), max(self.outer_size.height, 1)
        self.post_message(self.Followed(str(max(0, min(-(-event.y * lines // height), lines - 1)))))


@lru_cache(maxsize=4)
def _by_row(marked: tuple[int, ...], lines: int, height: int) -> Counter[int]:
    return Counter(index * height // lines for index in marked)
