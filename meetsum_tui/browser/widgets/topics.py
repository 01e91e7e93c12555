"""The topics, each with its time and keywords."""

from meetsum_tui.browser.quotes import clock, place_keywords
from meetsum_tui.browser.spans import Row, fit, joined, marked, width_of, wrap
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.widgets.pane import Block, Pane


class TopicsPane(Pane):
    def __init__(self, reading: Reading, id: str) -> None:
        super().__init__(id)
        self.reading = reading

    def block(self, position: int, width: int) -> Block:
        topic, trail = self.reading.frame.topics[position], self.reading.trail
        number = ((f"{position + 1} ", "bold primary"),)
        indent = fit((), width_of(number))
        time = ((f"{clock(topic.start)} ", "muted"),) if topic.start is not None else ()
        selected = (trail.label, trail.lines) if trail else None
        roles = [
            f"{'found' if (word.text, word.mentions) == selected else ''} @{position}:{n}"
            for n, word in enumerate(topic.keywords)
        ]
        in_title, others = place_keywords(topic)
        title = marked(topic.title, "bold", [(*span, roles[n]) for n, span in in_title.items()])
        keywords = joined((((topic.keywords[n].text, f"muted {roles[n]}"),) for n in others), (", ", "muted"))
        room = max(width - width_of(number), 0)
        rows = [*wrap((*time, *title), room), *(wrap(keywords, room) if keywords else ())]
        gap = [fit((), width)] if position and self.outer_size.height > 20 else []
        return Block(
            gap + [fit((*(indent if n else number), *row), width) for n, row in enumerate(rows)], len(gap)
        )

    def title(self, width: int) -> Row:
        return self.label(("Topics", ""))

    def empty_text(self) -> str:
        return "Finding topics…"
