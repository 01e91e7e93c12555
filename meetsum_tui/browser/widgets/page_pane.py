"""Shows a page. One whose entries lead nowhere scrolls without a cursor."""

from meetsum_tui.browser.pages.entries import Page, Paragraph
from meetsum_tui.browser.spans import Row, fit, width_of, wrap
from meetsum_tui.browser.widgets.pane import Block, Pane


class PagePane(Pane):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.content = Page("")

    @property
    def targets(self) -> tuple[int, ...]:
        return self.content.entries[self.position].targets if self.items else ()

    def show(self, page: Page, at: int | None = None) -> None:
        at = page.start if at is None else at
        if at is None:
            at = self.position if page.title == self.content.title else 0
        self.content = page
        self.has_cursor = any(entry.targets for entry in page.entries)
        self.set_items(range(len(page.entries)), at)

    def block(self, position: int, width: int) -> Block:
        entry = self.content.entries[position]
        heading = [row for paragraph in entry.heading for row in _rows(paragraph, width)]
        return Block(
            heading + [row for paragraph in entry.body for row in _rows(paragraph, width)], len(heading)
        )

    def title(self, width: int) -> Row:
        return self.label((self.content.title, ""))

    def caption(self) -> Row:
        parts = [self.content.caption, "↓ more" if self.has_more_below else ""]
        return self.label((" · ".join(filter(None, parts)), "muted")) if any(parts) else ()

    def empty_text(self) -> str:
        return self.content.empty_text


def _rows(paragraph: Paragraph, width: int) -> list[Row]:
    lead = paragraph.lead
    if width_of(lead) > width - 8:
        return list(wrap((*lead, *paragraph.text), width))
    indent = fit((), width_of(lead))
    return [
        (*(indent if n else lead), *row) for n, row in enumerate(wrap(paragraph.text, width - width_of(lead)))
    ]
