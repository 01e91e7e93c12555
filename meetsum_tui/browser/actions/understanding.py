from functools import partial

from meetsum_tui.browser.actions.finding import needs_speakers
from meetsum_tui.browser.pages.entries import Detail
from meetsum_tui.browser.pages.minutes import overview, written_minutes
from meetsum_tui.browser.pages.plots import plots
from meetsum_tui.browser.pages.speakers import SHARES
from meetsum_tui.browser.pages.why import HYPOTHESES, WHY
from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.state.controls import Refused


def _needs_asr(screen: MeetingScreen) -> None:
    if screen.session.meeting.asr is None:
        raise Refused("No n-best lists: this meeting has no ASR. Attach some with --asr FILE.")


def _needs_references(screen: MeetingScreen) -> None:
    if not screen.session.references:
        raise Refused(screen.session.why_no_references)


def overlay(screen: MeetingScreen) -> None:
    reading, references = screen.reading, screen.session.references
    number = 0 if reading.annotator is None else reading.annotator + 1
    if number == len(references):
        screen.show_detail(None)
        return
    screen.show_detail(Detail(lambda frame, index, width: written_minutes(frame, references, number)))
    reading.annotator, reading.picks = number, references[number].utterances
    screen.lay_out()


def show_overview(screen: MeetingScreen) -> None:
    build = partial(overview, written=screen.session.written, cleaned=screen.reading.cleaned)
    screen.open_page(build, screen.go_to)


def show_plots(screen: MeetingScreen) -> None:
    screen.open_page(partial(plots, session=screen.session))


def toggle_cleaned(screen: MeetingScreen) -> None:
    screen.reading.cleaned = cleaned = not screen.reading.cleaned
    screen.lay_out()
    screen.tell("Without fillers, stutters and false starts." if cleaned else "The exact words.")


ACTIONS = (
    Action("o", "Overview: decisions, action items, problems, topics, speakers", show_overview),
    Action("w", "Why this line: rank, reasons, features", lambda s: s.toggle(WHY)),
    Action("h", "This line's n-best list of hypotheses", lambda s: s.toggle(HYPOTHESES), _needs_asr),
    Action("s", "Speakers: share of the talk and of the summary", lambda s: s.toggle(SHARES), needs_speakers),
    Action("r", "Reference overlay and written minutes, an annotator at a time", overlay, _needs_references),
    Action("P", "Plot the scores against ratio and depth", show_plots, _needs_references),
    Action("c", "Cleaned reading, without fillers and stutters", toggle_cleaned),
    Action("t", "Show or hide the topics", MeetingScreen.toggle_topics),
)
