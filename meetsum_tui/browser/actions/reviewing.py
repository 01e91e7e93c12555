"""The item card: a walk through the suggested items, and the edits of any line's item."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from meetsum_core.briefs import brief_of
from meetsum_core.results import Item, Kind
from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.pages.card import CARD, KINDS_BY_KEY
from meetsum_tui.browser.quotes import count
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.reading import Review


def start_review(screen: MeetingScreen) -> None:
    def start() -> None:
        frame, judged = screen.reading.frame, screen.session.edits.curation.items
        minutes = frame.view.minutes
        listed = sorted(item.line.index for item in minutes.listed)
        lines = tuple(dict.fromkeys((*listed, *(item.line.index for item in minutes.candidates))))
        if not lines:
            raise Refused("No line looks like an item; i makes one of any line.")
        left = (n for n, line in enumerate(lines) if line not in judged or judged[line].listed is None)
        screen.show_detail(CARD)
        _visit(screen, Review(lines, next(left, 0)))

    screen.once_complete(start)


def toggle_card(screen: MeetingScreen) -> None:
    screen.show_detail(None if screen.detail_kind == CARD else CARD)


def step(screen: MeetingScreen, direction: int) -> None:
    review = screen.reading.review
    if review is None:
        raise Refused("V walks through the suggested items.")
    if review.at + direction < len(review.lines):
        _visit(screen, replace(review, at=max(review.at + direction, 0)))
        return
    screen.show_detail(None)
    screen.tell(
        f"Reviewed {count(len(review.lines), 'line')}. o shows the minutes; e exports them.", "success"
    )


def _visit(screen: MeetingScreen, review: Review) -> None:
    screen.reading.review, screen.reading.cursor = review, review.lines[review.at]
    screen.lay_out()
    screen.transcript.centre()


def _item(screen: MeetingScreen) -> Item:
    """As the edits stand now, which a fast reader's frame may not show yet."""
    if screen.reading.cursor in screen.curation.dropped:
        raise Refused("This line is dropped; x takes it back.")
    if screen.reading.frame.view.curation != screen.curation:
        view = screen.session.analysis.view(screen.reading.frame.view.settings, screen.curation)
    else:
        view = screen.reading.frame.view
    if item := view.minutes.at(screen.reading.cursor):
        return item
    raise Refused("This line is no item yet; 1, 2, 3 or 4 makes it one.")


def _change(screen: MeetingScreen, **fields: Kind | bool | str | None) -> None:
    with screen.editing() as edits:
        edits.change_item(screen.reading.cursor, **fields)


def judge(screen: MeetingScreen, *, listed: bool, kind: Kind | None = None) -> None:
    if screen.reading.cursor in screen.curation.dropped and listed:
        raise Refused("This line is dropped; x takes it back.")
    review = screen.reading.review
    _change(screen, kind=kind or _item(screen).kind, listed=listed)
    if review and review.lines[review.at] == screen.reading.cursor:
        step(screen, 1)


async def ask(
    screen: MeetingScreen, field: str, label: str, now: Callable[[MeetingScreen, Item], str | None]
) -> None:
    item, view = _item(screen), screen.reading.frame.view
    shown = now(screen, item) or ""

    def apply(answer: str) -> None:
        if answer != shown:
            # Only an action item has an owner or a deadline.
            kind = item.kind if field == "wording" else Kind.ACTION
            _change(screen, kind=kind, listed=True, **{field: answer})

    names = tuple(view.talk) if field == "owner" else ()
    await screen.ask(label, apply, value=shown, allow_empty=True, completions=names)


def _wording(screen: MeetingScreen, item: Item) -> str:
    return brief_of(screen.reading.frame.view, item).text


def tick(screen: MeetingScreen) -> None:
    item = _item(screen)
    if item.kind != Kind.ACTION:
        raise Refused("Only an action item can be done; 2 makes this one.")
    _change(screen, kind=item.kind, listed=True, done=not item.done)


def toggle_blank(screen: MeetingScreen) -> None:
    screen.is_blank = not screen.is_blank
    screen.retune(screen.choice)
    screen.tell(
        "Only your own marks show; e exports them as labels." if screen.is_blank else "Suggestions show."
    )


def _on_card(name: str, keys: str, title: str, run: Callable[[MeetingScreen], object]) -> Action:
    return Action(name, keys, title, run, on_card=True)


ACTIONS = (
    Action("review", "V", "Review the listed items, then the likely candidates", start_review),
    Action("card", "i", "Item card: make this line an item, or change its item", toggle_card),
    Action("blank", "A", "Annotate: hide every suggestion, or show them again", toggle_blank),
)
CARD_ACTIONS = (
    _on_card("accept", "y", "Accept the item", partial(judge, listed=True)),
    _on_card("reject", "n", "Reject the item", partial(judge, listed=False)),
    *(
        _on_card(kind.value, key, f"Accept it as {kind.noun}", partial(judge, listed=True, kind=kind))
        for key, kind in KINDS_BY_KEY.items()
    ),
    _on_card(
        "wording", "w", "Change its wording", partial(ask, field="wording", label="Wording", now=_wording)
    ),
    _on_card(
        "owner", "o", "Change its owner", partial(ask, field="owner", label="Owner", now=lambda _, i: i.owner)
    ),
    _on_card(
        "due", "d", "Change its deadline", partial(ask, field="due", label="Deadline", now=lambda _, i: i.due)
    ),
    _on_card("done", "t", "Tick it as done, or open it again", tick),
    _on_card("skip", "right", "Skip to the review's next line", partial(step, direction=1)),
    _on_card("revisit", "left", "Back to the review's previous line", partial(step, direction=-1)),
)
