from collections.abc import Callable

from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.actions.finding import needs_speakers
from meetsum_tui.browser.pages import speakers, why
from meetsum_tui.browser.pages.detail import Detail
from meetsum_tui.browser.pages.entries import Page
from meetsum_tui.browser.pages.overview import overview
from meetsum_tui.browser.pages.written_minutes import written_minutes
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.session import Frame


def _toggle(detail: Detail) -> Callable[[MeetingScreen], None]:
    return lambda screen: screen.show_detail(None if screen.detail_kind == detail else detail)


toggle_why = _toggle(Detail(why.why, follows_cursor=True))


def _needs_asr(screen: MeetingScreen) -> None:
    if screen.session.meeting.asr is None:
        raise Refused("No n-best lists: this meeting has no ASR. Attach some with --asr FILE.")


def _needs_references(screen: MeetingScreen) -> None:
    if not screen.session.references:
        raise Refused(screen.session.why_no_references)


def next_annotator(screen: MeetingScreen) -> None:
    reading, references = screen.reading, screen.session.references
    number = 0 if reading.annotator is None else reading.annotator + 1
    if number == len(references):
        screen.show_detail(None)
        return
    screen.show_detail(Detail(lambda frame, index, width: written_minutes(frame, references, number)))
    reading.annotator, reading.picks = number, references[number].utterances
    screen.lay_out()


def show_overview(screen: MeetingScreen) -> None:
    cleaned = screen.reading.cleaned
    screen.open_page(
        lambda frame, width, height: overview(frame, width, height, screen.session.written, cleaned=cleaned),
        screen.go_to,
    )


def show_plots(screen: MeetingScreen) -> None:
    def build(frame: Frame, width: int, height: int) -> Page:
        from meetsum_tui.browser.pages.plots import plots

        assert screen.session.scorer
        return plots(frame, screen.session.scorer, width, height)

    screen.open_page(build)


def toggle_cleaned(screen: MeetingScreen) -> None:
    screen.reading.cleaned = not screen.reading.cleaned
    screen.lay_out()
    screen.tell(
        "Without fillers, stutters and false starts." if screen.reading.cleaned else "The exact words."
    )


ACTIONS = (
    Action("overview", "o", "Overview: decisions, action items, problems, topics, speakers", show_overview),
    Action("why", "w", "Why this line: rank, reasons, features", toggle_why),
    Action(
        "hypotheses",
        "h",
        "This line's n-best list of hypotheses",
        _toggle(Detail(why.hypotheses, follows_cursor=True)),
        _needs_asr,
    ),
    Action(
        "speakers",
        "s",
        "Speakers: share of the talk and of the summary",
        _toggle(Detail(speakers.shares)),
        needs_speakers,
    ),
    Action(
        "reference",
        "r",
        "Reference overlay and written minutes, an annotator at a time",
        next_annotator,
        _needs_references,
    ),
    Action("plots", "P", "Plot the scores against ratio and depth", show_plots, _needs_references),
    Action("clean", "c", "Cleaned reading, without fillers and stutters", toggle_cleaned),
    Action("topics", "t", "Show or hide the topics", lambda screen: screen.toggle_topics()),
)
