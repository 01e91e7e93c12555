from collections.abc import Callable, Sequence
from functools import partial

from meetsum_core.common.clock import format_time, parse_time
from meetsum_tui.browser.actions import finding, listening
from meetsum_tui.browser.pages.why import WHY
from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.reading import beyond, line_at
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import Prompt


def _in_pane(move: Callable[[Pane], None]) -> Callable[[MeetingScreen], None]:
    def run(screen: MeetingScreen) -> None:
        move(screen.pane)
        screen.follow(screen.pane)

    return run


def _go_beyond(screen: MeetingScreen, lines: Sequence[int], step: int, what: str) -> None:
    line = beyond(lines, screen.reading.cursor, step)
    if line is None:
        raise Refused(f"No {'later' if step > 0 else 'earlier'} {what}.")
    screen.go_to(line)


def step_summary(screen: MeetingScreen, step: int) -> None:
    chosen = set(screen.reading.frame.summary)
    _go_beyond(screen, [i for i in screen.reading.summary_lines if i in chosen], step, "summary line")


def step_topic(screen: MeetingScreen, step: int) -> None:
    reading = screen.reading
    _go_beyond(screen, [reading.first_spoken(topic.first) for topic in reading.frame.topics], step, "topic")


def step_finding(screen: MeetingScreen, step: int) -> None:
    findings = screen.reading.frame.findings
    if not (lines := sorted(findings)):
        raise Refused("No line looks like a decision, an action item or a problem.")
    _go_beyond(screen, lines, step, "decision, action item or problem")
    line = screen.reading.cursor
    screen.tell(f"{findings[line].capitalize()} · {lines.index(line) + 1} of {len(lines)}")


def choose(screen: MeetingScreen) -> None:
    pane, reading = screen.pane, screen.reading
    if pane is screen.transcript and reading.is_narrowed:
        reading.unfold()
        screen.lay_out()
    elif pane is screen.transcript:
        screen.toggle(WHY)
    elif pane is screen.detail:
        finding.follow_links(screen)
    elif pane is screen.summary and pane.item is not None:
        screen.go_to(pane.item)
    elif pane.item is not None and finding.selected_keyword(screen) is None:
        screen.go_to(reading.frame.topics[pane.item].first)
    screen.focus_pane(screen.transcript)


def _needs_times(screen: MeetingScreen) -> None:
    if screen.session.meeting.duration is None:
        raise Refused("This transcript has no times.")


def ask_time(screen: MeetingScreen) -> Prompt:
    def go(text: str) -> None:
        # A bare number is taken as minutes: nobody looks for second 40 of a meeting.
        seconds = parse_time(f"{text}m" if text.isdecimal() else text)
        if seconds is None:
            raise Refused(f"“{text}” is no time; type 41:30, 1:02:03, 90s, or 41 for minutes.")
        go_to_time(screen, seconds)

    return Prompt("Go to time", go, placeholder=f"0:00 to {format_time(screen.session.meeting.duration)}")


def go_to_time(screen: MeetingScreen, seconds: float) -> None:
    _needs_times(screen)
    screen.go_to(line_at(screen.session.meeting, seconds))
    if seconds > (screen.session.meeting.duration or 0):
        screen.tell(f"The meeting ends at {format_time(screen.session.meeting.duration)}.")


ACTIONS = (
    Action("j ↓", "Down", _in_pane(lambda pane: pane.step(1))),
    Action("k ↑", "Up", _in_pane(lambda pane: pane.step(-1))),
    Action("pagedown", "Page down", _in_pane(lambda pane: pane.page(1))),
    Action("pageup", "Page up", _in_pane(lambda pane: pane.page(-1))),
    Action("g home", "To the start", _in_pane(lambda pane: pane.move_to(0))),
    Action("G end", "To the end", _in_pane(lambda pane: pane.move_to(len(pane.items)))),
    Action("tab", "Next pane", lambda screen: screen.step_pane(1)),
    Action("shift+tab", "Previous pane", lambda screen: screen.step_pane(-1)),
    Action("enter", "Jump to the line or topic; when folded, unfold round the line", choose),
    Action("n", "Next summary line", partial(step_summary, step=1)),
    Action("p", "Previous summary line", partial(step_summary, step=-1)),
    Action("]", "Next topic", partial(step_topic, step=1), waits=True),
    Action("[", "Previous topic", partial(step_topic, step=-1), waits=True),
    Action("d", "Next decision, action item or problem", partial(step_finding, step=1), waits=True),
    Action("D", "Previous decision, action item or problem", partial(step_finding, step=-1), waits=True),
    Action(":", "Go to a time", ask_time, _needs_times),
    Action("l", "Listen from this line, or stop", listening.listen, listening.recording_of),
)
