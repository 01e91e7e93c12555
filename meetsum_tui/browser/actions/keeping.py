from dataclasses import replace

from meetsum_core.export import render
from meetsum_tui.browser.actions.reviewing import visit
from meetsum_tui.browser.actions.writing import ask_to_write
from meetsum_tui.browser.quotes import as_shown, cited
from meetsum_tui.browser.screens.export import ExportScreen
from meetsum_tui.browser.screens.meeting import Action, MeetingScreen


def pin(screen: MeetingScreen) -> None:
    line, answer, question = screen.reading.cursor, screen.reading.frame.summary, screen.choice.settings.about
    if not answer or (line in answer and line in screen.session.curation.pinned):
        question = None
    with screen.editing() as edits:
        edits.toggle_pin(line, question)
        pinned = f"Pinned to {'this answer and ' if question else ''}the meeting’s summary; u undoes."
        screen.tell(pinned if line in edits.curation.pinned else "Unpinned.")


def drop(screen: MeetingScreen) -> None:
    with screen.editing() as edits:
        edits.toggle_drop(screen.reading.cursor)
        is_dropped = screen.reading.cursor in edits.curation.dropped
        screen.tell("Dropped from all that you send; u undoes." if is_dropped else "No longer dropped.")


def undo(screen: MeetingScreen) -> None:
    with screen.editing() as edits:
        lines = [at for _, at in edits.undo()]
    review = screen.reading.review
    if review and lines and lines[0] in review.lines:
        visit(screen, replace(review, at=review.lines.index(lines[0])))
    screen.tell("Undone." if lines else "Nothing to undo.")


def copy_line(screen: MeetingScreen) -> None:
    view = screen.view
    line = view.line(screen.reading.cursor)
    text = as_shown(view, line.text, cleaned=screen.reading.cleaned)
    screen.app.copy_to_clipboard(cited(replace(line, text=text)).strip())
    screen.tell("The line is copied.")


def copy_summary(screen: MeetingScreen) -> None:
    cleaned = screen.reading.cleaned

    def copy(text: str) -> None:
        screen.app.copy_to_clipboard(text)
        screen.tell("The summary is copied.")

    screen.compute("copy", lambda frame: render(frame.view, "summary", "text", cleaned), copy)


async def export(screen: MeetingScreen) -> None:
    await screen.app.push_screen(ExportScreen(screen))


ACTIONS = (
    Action("space", "Pin this line to the summary, or unpin it", pin),
    Action("x", "Drop this line from all that you send, or take it back", drop),
    Action("u", "Undo the last edit", undo),
    Action("y", "Copy this line", copy_line),
    Action("Y", "Copy the summary", copy_summary),
    Action("e", "Export the summary, minutes, keywords, transcript or labels", export),
    Action("W", "Have a language model word the minutes", ask_to_write),
)
