from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.controls import ask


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


ACTIONS = (
    Action("back", "escape", "Clear the search, detail pane, filter, fold or question", back),
    Action("library", "L", "Library: open another meeting", lambda screen: screen.app.run_action("library")),
    Action("theme", "T", "Choose a theme", lambda screen: screen.app.search_themes()),
    Action("palette", "ctrl+p", "Command palette", lambda screen: screen.app.action_command_palette()),
    Action("quit", "q", "Quit", lambda screen: screen.app.run_action("quit")),
)
