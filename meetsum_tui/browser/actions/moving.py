from collections.abc import Callable, Sequence
from functools import partial

from meetsum_core.common.clock import parse_time
from meetsum_tui.browser.actions import finding, understanding
from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.quotes import clock
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.reading import beyond, line_at
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import PromptRequest


def _in_pane(move: Callable[[Pane], None]) -> Callable[[MeetingScreen], None]:
    def run(screen: MeetingScreen) -> None:
        move(screen.pane)
        screen.follow(screen.pane)

    return run


def _go_beyond(screen: MeetingScreen, lines: Sequence[int], direction: int, what: str) -> None:
    line = beyond(lines, screen.reading.cursor, direction)
    if line is None:
        raise Refused(f"No {'later' if direction > 0 else 'earlier'} {what}.")
    screen.go_to(line)


def step_summary(screen: MeetingScreen, direction: int) -> None:
    chosen = set(screen.reading.frame.summary)
    _go_beyond(screen, [i for i in screen.reading.summary_lines if i in chosen], direction, "summary line")


def step_topic(screen: MeetingScreen, direction: int) -> None:
    def go() -> None:
        reading = screen.reading
        _go_beyond(screen, [reading.first_spoken(t.first) for t in reading.frame.topics], direction, "topic")

    screen.once_complete(go)


def step_finding(screen: MeetingScreen, direction: int) -> None:
    def go() -> None:
        findings = screen.reading.frame.findings
        if not findings:
            raise Refused("No line looks like a decision, an action item or a problem.")
        lines = sorted(findings)
        _go_beyond(screen, lines, direction, "decision, action item or problem")
        line = screen.reading.cursor
        screen.tell(f"{findings[line].capitalize()} · {lines.index(line) + 1} of {len(lines)}")

    screen.once_complete(go)


def choose(screen: MeetingScreen) -> None:
    pane = screen.pane
    if pane is screen.transcript:
        if screen.reading.is_narrowed:
            screen.reading.unfold()
            screen.lay_out()
        else:
            understanding.toggle_why(screen)
        return
    if pane is screen.detail:
        finding.follow_links(screen)
    elif pane.item is not None and not (
        pane is screen.topics and finding.selected_keyword(screen) is not None
    ):
        screen.go_to(screen.reading.frame.topics[pane.item].first if pane is screen.topics else pane.item)
    screen.focus_pane(screen.transcript)


def _needs_times(screen: MeetingScreen) -> None:
    if screen.prefix.duration is None:
        raise Refused("This transcript has no times.")


async def ask_time(screen: MeetingScreen) -> None:
    def go(text: str) -> None:
        # A bare number is taken as minutes: nobody looks for second 40 of a meeting.
        seconds = parse_time(f"{text}m" if text.isdecimal() else text)
        if seconds is None:
            raise Refused(f"“{text}” is no time; type 41:30, 1:02:03, 90s, or 41 for minutes.")
        go_to_time(screen, seconds)

    await screen.ask(PromptRequest("Go to time", go, placeholder=f"0:00 to {clock(screen.prefix.duration)}"))


def go_to_time(screen: MeetingScreen, seconds: float) -> None:
    _needs_times(screen)
    screen.go_to(line_at(screen.session.meeting, seconds))
    if seconds > (screen.prefix.duration or 0):
        screen.tell(f"The meeting ends at {clock(screen.prefix.duration)}.")


ACTIONS = (
    Action("down", "j down", "Down", _in_pane(lambda pane: pane.step(1))),
    Action("up", "k up", "Up", _in_pane(lambda pane: pane.step(-1))),
    Action("page_down", "pagedown", "Page down", _in_pane(lambda pane: pane.page(1))),
    Action("page_up", "pageup", "Page up", _in_pane(lambda pane: pane.page(-1))),
    Action("start", "g home", "To the start", _in_pane(lambda pane: pane.move_to(0))),
    Action("end", "G end", "To the end", _in_pane(lambda pane: pane.move_to(len(pane.items)))),
    Action("next_pane", "tab", "Next pane", lambda screen: screen.step_pane(1)),
    Action("previous_pane", "shift+tab", "Previous pane", lambda screen: screen.step_pane(-1)),
    Action("choose", "enter", "Jump to the line or topic; when folded, unfold round the line", choose),
    Action("next_summary", "n", "Next summary line", partial(step_summary, direction=1)),
    Action("previous_summary", "p", "Previous summary line", partial(step_summary, direction=-1)),
    Action("next_topic", "]", "Next topic", partial(step_topic, direction=1)),
    Action("previous_topic", "[", "Previous topic", partial(step_topic, direction=-1)),
    Action("next_finding", "d", "Next decision, action item or problem", partial(step_finding, direction=1)),
    Action(
        "previous_finding",
        "D",
        "Previous decision, action item or problem",
        partial(step_finding, direction=-1),
    ),
    Action("time", ":", "Go to a time", ask_time, _needs_times),
)
