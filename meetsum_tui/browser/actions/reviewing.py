"""The item card: a walk through the suggested items, and the edits of any line's item."""

from dataclasses import replace
from functools import partial

from meetsum_core.common.printable import counted
from meetsum_core.export.briefs import brief_of, recapped
from meetsum_core.results import Item, Kind
from meetsum_core.settings import ItemChange
from meetsum_tui.browser.pages.minutes import CARD, KINDS_BY_KEY, item_at
from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.reading import Review
from meetsum_tui.browser.widgets.prompt import Prompt


def start_review(screen: MeetingScreen) -> None:
    minutes, judged = screen.view.minutes, screen.session.curation.items
    sent = [item for kind in Kind for item in recapped(screen.view, kind)]
    listed = sorted(item.line.index for item in (*sent, *minutes.withdrawn))
    lines = tuple(dict.fromkeys((*listed, *(item.line.index for item in minutes.candidates))))
    if not lines:
        raise Refused("No line looks like an item; i makes one of any line.")
    left = (n for n, line in enumerate(lines) if line not in judged)
    screen.show_detail(CARD)
    visit(screen, Review(lines, next(left, 0)))


def step(screen: MeetingScreen, direction: int) -> None:
    review = screen.reading.review
    if review is None:
        raise Refused("V walks through the suggested items.")
    if review.at + direction < len(review.lines):
        visit(screen, replace(review, at=max(review.at + direction, 0)))
        return
    screen.show_detail(None)
    reviewed = counted(len(review.lines), "line")
    screen.tell(f"Reviewed {reviewed}. o shows the minutes; e exports them.", "success")


def visit(screen: MeetingScreen, review: Review) -> None:
    screen.reading.review, screen.reading.cursor = review, review.lines[review.at]
    screen.lay_out()
    screen.transcript.centre()


def _state(screen: MeetingScreen) -> tuple[Item | None, ItemChange]:
    """The item on screen, and its edits as they stand now, which a fast reader's frame may not show yet."""
    frame, line, curation = screen.reading.frame, screen.reading.cursor, screen.session.curation
    if line in curation.dropped:
        raise Refused("This line is dropped; x takes it back.")
    item = item_at(frame.view, line) if frame.is_complete else None
    change = curation.items.get(line, ItemChange())
    return item, replace(change, kind=change.kind or (item.kind if item else None))


def _change(screen: MeetingScreen, line: int, kind: Kind | None, **fields: bool | str) -> None:
    if kind is None:
        raise Refused("This line is no item yet; 1, 2, 3 or 4 makes it one.")
    with screen.editing() as edits:
        edits.change_item(line, kind=kind, **{"listed": True} | fields)


def judge(screen: MeetingScreen, kind: Kind | None = None, **fields: bool) -> None:
    line, review, change = screen.reading.cursor, screen.reading.review, _state(screen)[1]
    _change(screen, line, kind or change.kind, **fields)
    if review and review.lines[review.at] == line:
        step(screen, 1)


def ask(screen: MeetingScreen, field: str, label: str) -> Prompt:
    (item, change), view, line = _state(screen), screen.view, screen.reading.cursor
    shown = item and (brief_of(view, item).text if field == "wording" else getattr(item, field))
    # Only an action item has an owner and a deadline.
    kind = change.kind or Kind.POINT if field == "wording" else Kind.ACTION

    def apply(answer: str) -> None:
        _change(screen, line, kind, **{} if answer == shown else {field: answer})

    names = list(view.talk) if field == "owner" else []
    return Prompt(label, apply, value=shown or "", allow_empty=True, completions=names)


def tick(screen: MeetingScreen) -> None:
    change = _state(screen)[1]
    if change.kind != Kind.ACTION:
        raise Refused("Only an action item can be done; 2 makes this one.")
    _change(screen, screen.reading.cursor, change.kind, done=not change.done)


def toggle_blank(screen: MeetingScreen) -> None:
    screen.session.is_blank = blank = not screen.session.is_blank
    screen.retune()
    screen.tell("Only your own marks show; e exports them as labels." if blank else "Suggestions show.")


ACTIONS = (
    Action("V", "Review the listed items, then the likely candidates", start_review, waits=True),
    Action("i", "Item card: make this line an item, or change its item", lambda s: s.toggle(CARD)),
    Action("A", "Annotate: hide every suggestion, or show them again", toggle_blank),
)
# While the card is open, these take their keys from the other actions.
ON_CARD = (
    Action("y", "Accept the item", judge),
    Action("n", "Reject the item", partial(judge, listed=False)),
    *(
        Action(key, f"Accept it as {kind.noun}", partial(judge, kind=kind, stands=True))
        for key, kind in KINDS_BY_KEY.items()
    ),
    Action("w", "Change its wording", partial(ask, field="wording", label="Wording")),
    Action("o", "Change its owner", partial(ask, field="owner", label="Owner")),
    Action("d", "Change its deadline", partial(ask, field="due", label="Deadline")),
    Action("t", "Tick it as done, or open it again", tick),
    Action("→", "Skip to the review's next line", partial(step, direction=1)),
    Action("←", "Back to the review's previous line", partial(step, direction=-1)),
)
