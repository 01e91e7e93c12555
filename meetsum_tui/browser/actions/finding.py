from functools import partial

from meetsum_core.common.printable import counted
from meetsum_tui.browser.pages.speakers import roll
from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.reading import SpeakerFilter, Trail, beyond
from meetsum_tui.browser.widgets.prompt import Prompt


def search(screen: MeetingScreen) -> Prompt:
    origin = screen.reading.cursor
    searched = ""

    def look(text: str) -> None:
        nonlocal searched
        if text == searched:
            return
        searched = text
        if text:
            find = partial(Trail.of_search, screen.reading.frame, text)
            screen.submit("search", find, partial(show, screen, origin))
        else:
            forget()

    def forget() -> None:
        screen.worker.cancel("search")
        screen.reading.trail, screen.reading.cursor = None, origin
        screen.lay_out()

    # Reads ahead.
    screen.submit("search", partial(Trail.of_search, screen.reading.frame, ""), lambda trail: None)
    hint = "search; ↑ ↓ step through the matches"
    return Prompt("/", look, on_change=look, on_cancel=forget, placeholder=hint)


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
    return next((n for n, word in enumerate(keywords) if Trail.of_keyword(word) == reading.trail), None)


def select_keyword(screen: MeetingScreen, topic: int, number: int) -> None:
    """Selected again, a keyword goes on to its next mention."""
    trail = Trail.of_keyword(screen.reading.frame.topics[topic].keywords[number])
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


def sideways(screen: MeetingScreen, step: int) -> None:
    if screen.pane is screen.detail:
        follow_links(screen, step)
        return
    topic = screen.reading.topic
    if topic is None or not (keywords := screen.reading.frame.topics[topic].keywords):
        raise Refused("This topic has no keywords.")
    now = selected_keyword(screen)
    select_keyword(screen, topic, (min(step, 0) if now is None else now + step) % len(keywords))


def fold(screen: MeetingScreen) -> None:
    screen.reading.folded = not screen.reading.folded
    screen.reading.narrow()
    screen.lay_out()
    if screen.reading.folded:
        screen.tell("Folded to the summary: enter unfolds round a line, z unfolds all.")


def needs_speakers(screen: MeetingScreen) -> None:
    if not screen.reading.frame.prefix.colours:
        raise Refused("This transcript names no speakers.")


def by_speaker(screen: MeetingScreen) -> None:
    def apply(chosen: SpeakerFilter) -> None:
        screen.reading.speaker = chosen
        screen.reading.narrow()
        screen.lay_out()
        said = counted(len(chosen.said), "line")
        screen.tell(f"{chosen.name}: {said}, named in {len(chosen.named)}. Esc shows all.")

    def choose(line: int) -> None:
        frame = screen.reading.frame
        screen.submit("speaker", partial(SpeakerFilter.of, frame, frame.view.speaker(line) or ""), apply)

    screen.show_page(roll(screen.reading.frame, screen.reading.cursor), choose)


def back(screen: MeetingScreen) -> None:
    """Takes off one thing, the most passing first."""
    reading = screen.reading
    if reading.trail:
        reading.trail = None
    elif screen.detail_kind:
        screen.show_detail(None)
    elif reading.speaker:
        reading.speaker = None
    elif reading.folded:
        reading.folded = False
    elif screen.choice.settings.about:
        screen.retune(screen.choice.ask(None))
        screen.focus_pane(screen.transcript)
    elif screen.pane is not screen.transcript:
        screen.focus_pane(screen.transcript)
    else:
        screen.tell("L opens the library; q quits.")
    screen.lay_out()


_next = partial(step_trail, direction=1)
_previous = partial(step_trail, direction=-1)
ACTIONS = (
    Action("/", "Search, n-best alternatives included", search),
    Action("f", "Next match, mention, link, or line that the last control changed", _next, _needs_trail),
    Action("F", "Previous match, mention, link or changed line", _previous, _needs_trail),
    Action("→", "Select the topic's next keyword; in written minutes, next link", partial(sideways, step=1)),
    Action("←", "Select the previous keyword or link", partial(sideways, step=-1)),
    Action("z", "Fold the transcript down to the summary, or unfold it", fold),
    Action("@", "Filter by speaker: what they said, and where others named them", by_speaker, needs_speakers),
)
