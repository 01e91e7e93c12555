from functools import partial

from meetsum_core.common.printable import counted
from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.pages.speakers import roll
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state import trails
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.reading import SpeakerFilter, Trail, beyond
from meetsum_tui.browser.widgets.prompt import PromptRequest


async def search(screen: MeetingScreen) -> None:
    origin = screen.reading.cursor
    searched = ""

    def look(text: str) -> None:
        nonlocal searched
        if text == searched:
            return
        searched = text
        if text:
            screen.submit(
                "search", partial(trails.of_search, screen.reading.frame, text), partial(show, screen, origin)
            )
        else:
            forget()

    def forget() -> None:
        screen.worker.cancel("search")
        screen.reading.trail, screen.reading.cursor = None, origin
        screen.lay_out()

    request = PromptRequest(
        "/", look, on_change=look, on_cancel=forget, placeholder="search; ↑ ↓ step through the matches"
    )
    await screen.ask(request)
    # Reads ahead.
    screen.submit("search", partial(trails.of_search, screen.reading.frame, ""), lambda trail: None)


def show(screen: MeetingScreen, start: int, trail: Trail) -> None:
    """Goes to the trail's first line from `start` on that can be seen to match, or else to any."""
    lines = [line for line in trail.lines if line not in trail.notes] or trail.lines
    first = beyond(lines, start - 1, 1)
    screen.reading.trail = trail
    screen.reading.cursor = first if first is not None else lines[0] if lines else start
    screen.lay_out()


def _needs_trail(screen: MeetingScreen) -> Trail:
    trail = screen.reading.trail or screen.reading.last_change
    if trail is None:
        raise Refused("Nothing to step through yet: / searches, and → selects a keyword.")
    if not trail.lines:
        raise Refused(f"No line holds “{trail.label}”.")
    return trail


def step_trail(screen: MeetingScreen, direction: int) -> None:
    trail = _needs_trail(screen)
    if screen.reading.trail is None:
        screen.reading.trail = trail
        screen.lay_out()
    lines = trail.lines
    line = beyond(lines, screen.reading.cursor, direction)
    screen.go_to(lines[0 if direction > 0 else -1] if line is None else line)


def selected_keyword(screen: MeetingScreen) -> int | None:
    reading = screen.reading
    keywords = reading.frame.topics[reading.topic].keywords if reading.topic is not None else ()
    return next((n for n, word in enumerate(keywords) if trails.of_keyword(word) == reading.trail), None)


def select_keyword(screen: MeetingScreen, topic: int, number: int) -> None:
    """Selected again, a keyword goes on to its next mention."""
    trail = trails.of_keyword(screen.reading.frame.topics[topic].keywords[number])
    if trail == screen.reading.trail:
        step_trail(screen, 1)
    else:
        show(screen, screen.reading.frame.topics[topic].first, trail)


def follow_links(screen: MeetingScreen, direction: int = 0) -> None:
    trail = Trail("links", screen.detail.targets)
    if not trail.lines:
        if screen.detail.has_cursor:
            raise Refused("That sentence links to no line.")
    elif trail != screen.reading.trail:
        show(screen, 0, trail)
    elif direction:
        step_trail(screen, direction)


def sideways(screen: MeetingScreen, direction: int) -> None:
    if screen.pane is screen.detail:
        follow_links(screen, direction)
        return
    topic = screen.reading.topic
    if topic is None or not (keywords := screen.reading.frame.topics[topic].keywords):
        raise Refused("This topic has no keywords.")
    now = selected_keyword(screen)
    select_keyword(screen, topic, (min(direction, 0) if now is None else now + direction) % len(keywords))


def fold(screen: MeetingScreen) -> None:
    screen.reading.folded = not screen.reading.folded
    screen.reading.narrow()
    screen.lay_out()
    if screen.reading.folded:
        screen.tell("Folded to the summary: enter unfolds round a line, z unfolds all.")


def needs_speakers(screen: MeetingScreen) -> None:
    if not screen.prefix.colours(screen.reading.frame.view):
        raise Refused("This transcript names no speakers.")


def filter_speaker(screen: MeetingScreen) -> None:
    def apply(chosen: SpeakerFilter) -> None:
        screen.reading.speaker = chosen
        screen.reading.narrow()
        screen.lay_out()
        said = counted(len(chosen.said), "line")
        screen.tell(f"{chosen.name}: {said}, named in {len(chosen.named)}. Esc shows all.")

    def choose(line: int) -> None:
        frame = screen.reading.frame
        screen.submit("speaker", partial(trails.of_speaker, frame, frame.view.speaker(line) or ""), apply)

    page = roll(screen.reading.frame, screen.reading.cursor)
    screen.show_page(page, choose, page.start or 0)


ACTIONS = (
    Action("search", "/", "Search, n-best alternatives included", search),
    Action(
        "next_match",
        "f",
        "Next match, mention, link, or line that the last control changed",
        partial(step_trail, direction=1),
        _needs_trail,
    ),
    Action(
        "previous_match",
        "F",
        "Previous match, mention, link or changed line",
        partial(step_trail, direction=-1),
        _needs_trail,
    ),
    Action(
        "right",
        "right",
        "Select the topic's next keyword; in written minutes, next link",
        partial(sideways, direction=1),
    ),
    Action("left", "left", "Select the previous keyword or link", partial(sideways, direction=-1)),
    Action("fold", "z", "Fold the transcript down to the summary, or unfold it", fold),
    Action(
        "speaker",
        "@",
        "Filter by speaker: what they said, and where others named them",
        filter_speaker,
        needs_speakers,
    ),
)
