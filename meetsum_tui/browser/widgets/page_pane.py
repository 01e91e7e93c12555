"""Shows a page. One whose entries lead nowhere scrolls without a cursor."""

from collections.abc import Sequence

from meetsum_tui.browser.pages.entries import Page, Paragraph
from meetsum_tui.browser.spans import Row, fit, hanging, styled, width_of, wrap
from meetsum_tui.browser.widgets.pane import Block, Pane


class PagePane(Pane):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.content = Page("")
        self.status = ""  # of work that goes on while the pages change
        self.entries: list[Sequence[Paragraph]] = []

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.entries[self.position][-1].targets or ()) if self.items else ()

    def show(self, page: Page, at: int | None = None) -> None:
        at = page.start if at is None else at
        if at is None:
            at = self.position if page.title == self.content.title else 0
        self.content, self.entries = page, page.entries()
        self.has_cursor = any(paragraph.targets for paragraph in page.paragraphs)
        self.set_items(range(len(self.entries)), at)

    def go_to_link(self, line: int) -> None:
        """To the first entry that leads to a line, unless the cursor's does."""
        if line not in self.targets:
            linking = (n for n, entry in enumerate(self.entries) if line in (entry[-1].targets or ()))
            self.go_to(next(linking, self.position))

    def block(self, position: int, width: int) -> Block:
        *above, stop = self.entries[position]
        heading = [row for each in above for row in _rows(each.text, each.lead, width)]
        below = _rows(stop.below, fit((), width_of(stop.lead)), width) if stop.below else []
        return Block(heading + _rows(stop.text, stop.lead, width) + below, len(heading))

    def title(self, width: int) -> Row:
        return self.label(((self.content.title, ""),))

    def caption(self) -> Row:
        parts = [self.status, self.content.caption, "↓ more" if self.has_more_below else ""]
        return self.label(styled(" · ".join(filter(None, parts)), "muted"))

    def empty_text(self) -> str:
        return self.content.empty_text


def _rows(text: Row, lead: Row, width: int) -> list[Row]:
    room = width - width_of(lead)
    return hanging(lead, wrap(text, room)) if room >= 8 else list(wrap((*lead, *text), width))
