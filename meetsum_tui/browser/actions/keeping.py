from collections.abc import Callable

from meetsum_core.export import render
from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.actions.finding import needs_speakers
from meetsum_tui.browser.quotes import as_shown, clock
from meetsum_tui.browser.screens.export import ExportScreen
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.session import Frame


def _edit(screen: MeetingScreen, change: Callable[[], object], notice: Callable[[], str]) -> None:
    try:
        change()
        screen.tell(notice())
    finally:  # an edit that could not be saved still shows
        screen.retune(screen.choice)


def pin(screen: MeetingScreen) -> None:
    edits, line = screen.session.edits, screen.reading.cursor
    answer, question = screen.reading.frame.summary, screen.choice.settings.about
    if not answer or (line in answer and line in edits.curation.pinned):
        question = None

    def notice() -> str:
        if line not in edits.curation.pinned:
            return "Unpinned."
        return f"Pinned to {'this answer and ' if question else ''}the meeting’s summary; u undoes."

    _edit(screen, lambda: edits.toggle_pin(line, question), notice)


def drop(screen: MeetingScreen) -> None:
    edits, line = screen.session.edits, screen.reading.cursor
    _edit(
        screen,
        lambda: edits.toggle_drop(line),
        lambda: (
            "Dropped from the summary and minutes; u undoes."
            if line in edits.curation.dropped
            else "No longer dropped."
        ),
    )


async def rename(screen: MeetingScreen) -> None:
    edits = screen.session.edits
    label = screen.session.meeting.utterances[screen.reading.cursor].speaker
    if label is None:
        raise Refused("This line has no speaker.")

    def apply(name: str) -> None:
        _edit(
            screen, lambda: edits.rename(label, name), lambda: f"{label} shows as {name or label}; u undoes."
        )

    await screen.ask(f"Rename {label}", apply, value=edits.curation.names.get(label, ""), allow_empty=True)


def undo(screen: MeetingScreen) -> None:
    def take_back() -> None:
        if not screen.session.edits.undo():
            raise Refused("Nothing to undo.")

    _edit(screen, take_back, lambda: "Undone.")


def copy_line(screen: MeetingScreen) -> None:
    view, index = screen.reading.frame.view, screen.reading.cursor
    line = view.line(index)
    lead = " ".join(filter(None, (clock(line.start), line.speaker and f"{line.speaker}:")))
    screen.app.copy_to_clipboard(
        f"{lead} {as_shown(view, line.text, cleaned=screen.reading.cleaned)}".strip()
    )
    screen.tell("The line is copied.")


def copy_summary(screen: MeetingScreen) -> None:
    cleaned = screen.reading.cleaned

    def write(frame: Frame) -> str:
        return render(frame.view, "summary", "text", cleaned)

    def copy(text: str) -> None:
        screen.app.copy_to_clipboard(text)
        screen.tell("The summary is copied.")

    screen.compute("copy", write, copy)


async def export(screen: MeetingScreen) -> None:
    await screen.app.push_screen(ExportScreen(screen))


ACTIONS = (
    Action("pin", "space", "Pin this line to the summary, or unpin it", pin),
    Action("drop", "x", "Drop this line from the summary, or take it back", drop),
    Action("rename", "R", "Rename this line's speaker", rename, needs_speakers),
    Action("undo", "u", "Undo the last pin, drop or rename", undo),
    Action("copy_line", "y", "Copy this line", copy_line),
    Action("copy_summary", "Y", "Copy the summary", copy_summary),
    Action("export", "e", "Export the summary, minutes, keywords or transcript", export),
)
