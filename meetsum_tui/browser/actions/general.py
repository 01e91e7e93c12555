from __future__ import annotations

from typing import TYPE_CHECKING

from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.state.controls import Refused, ask

if TYPE_CHECKING:
    from meetsum_tui.browser.screens.meeting import MeetingScreen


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
        screen.retune(ask(screen.choice, None))
        screen.focus_pane(screen.transcript)
    elif screen.pane is not screen.transcript:
        screen.focus_pane(screen.transcript)
    else:
        screen.tell("L opens the library; q quits.")
    screen.lay_out()


def show_help(screen: MeetingScreen) -> None:
    from meetsum_tui.browser.actions import BY_NAME, GROUPS
    from meetsum_tui.browser.pages.keys import keys

    obstacles = {name: reason for name, action in BY_NAME.items() if (reason := obstacle(action, screen))}
    screen.show_page(keys(GROUPS, obstacles))


def obstacle(action: Action, screen: MeetingScreen) -> str | None:
    try:
        action.check(screen)
    except Refused as refusal:
        return str(refusal)
    return None


ACTIONS = (
    Action("back", "escape", "Clear the search, detail pane, filter, fold or question", back),
    Action("library", "L", "Library: open another meeting", lambda screen: screen.app.run_action("library")),
    Action("theme", "T", "Choose a theme", lambda screen: screen.app.search_themes()),
    Action("palette", "ctrl+p", "Command palette", lambda screen: screen.app.action_command_palette()),
    Action("help", "?", "Help: every key", show_help),
    Action("quit", "q", "Quit", lambda screen: screen.app.exit()),
)
