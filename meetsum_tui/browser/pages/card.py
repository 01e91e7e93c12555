"""The cursor's line as an item: how the minutes word it, and what the reader has said of it."""

from meetsum_core.export.briefs import brief_of, recapped
from meetsum_core.results import Item, Kind
from meetsum_core.view import View
from meetsum_tui.browser.pages.entries import Detail, Page, Paragraph, plain
from meetsum_tui.browser.quotes import cited
from meetsum_tui.browser.spans import Row, joined, styled
from meetsum_tui.browser.state.session import Frame

KINDS_BY_KEY = {"1": Kind.DECISION, "2": Kind.ACTION, "3": Kind.PROBLEM, "4": Kind.POINT}
_CHOICES = "  ".join(f"{key} {kind}" for key, kind in KINDS_BY_KEY.items())
_IN_SIGHT = 2  # lines on each side of the cursor that the transcript surely shows


def facts(item: Item) -> Row:
    named = (("owner: ", item.owner), ("due: ", item.due), ("✓ ", item.done and "done"))
    return joined(styled(f"{name}{value}", "accent") for name, value in named if value)


def item_at(view: View, index: int) -> Item | None:
    """A key point that the page has no room for gives way to a candidate on its line."""
    item = view.minutes.at(index)
    if item and item.kind == Kind.POINT and item not in recapped(view, Kind.POINT):
        return next((other for other in view.minutes.candidates if other.line.index == index), item)
    return item


def _card(frame: Frame, index: int, width: int) -> Page:
    view = frame.view
    item, change = item_at(view, index), view.curation.items.get(index)
    rejected = change is not None and change.listed is False
    if item is None:
        state = "y accepts it after all." if rejected else "1, 2, 3 or 4 makes this line an item."
        state = "This line is dropped." if index in view.curation.dropped else state
        return Page("Rejected" if rejected else "No item", [plain(state, "muted")], _CHOICES)
    is_listed = item in (*recapped(view, item.kind), *view.minutes.withdrawn)
    state = "accepted" if change else "listed" if is_listed else "a candidate"
    brief = brief_of(view, item)
    paragraphs = [plain(brief.text, "bold")]
    paragraphs += [Paragraph(note)] if (note := facts(item)) else []
    if item.withdrawn_by:
        paragraphs.append(plain(f"Taken back at {cited(item.withdrawn_by)}", "warning"))
    paragraphs += [plain(cited(line), "muted") for line in brief.quote if abs(line.index - index) > _IN_SIGHT]
    title = filter(None, (item.kind.noun.capitalize(), state, brief.topic.title if brief.topic else ""))
    return Page(" · ".join(title), paragraphs, _CHOICES)


CARD = Detail(_card, follows_cursor=True)
