from collections.abc import Callable

from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state import controls
from meetsum_tui.browser.state.session import Choice
from meetsum_tui.browser.widgets.prompt import PromptRequest


def _control(name: str, keys: str, title: str, change: Callable[[MeetingScreen], Choice]) -> Action:
    return Action(name, keys, title, lambda screen: screen.retune(change(screen)), change)


def _ratio(step: int) -> Callable[[MeetingScreen], Choice]:
    def change(screen: MeetingScreen) -> Choice:
        view = screen.reading.frame.view
        return controls.step_ratio(screen.choice, step, view.summary_words / (view.total_words or 1))

    return change


def _depth(step: int) -> Callable[[MeetingScreen], Choice]:
    return lambda screen: controls.step_depth(screen.choice, step, screen.session.meeting)


def _level(level: str, key: str, unit: str) -> Action:
    title = f"Toggle {level}: normalize features over the {unit}"
    return _control(level, key, title, lambda screen: controls.toggle_level(screen.choice, level))


async def ask_question(screen: MeetingScreen) -> None:
    def show_answer() -> None:
        view = screen.reading.frame.view
        lines = view.chosen if view.settings.about else {}
        if lines:
            screen.go_to(next((line for line in lines if line not in view.curation.pinned), min(lines)))
        screen.focus_pane(screen.summary if lines else screen.transcript)

    def answer(question: str) -> None:
        screen.detail_kind = screen.detail_kind if screen.is_wide else None
        screen.retune(controls.ask(screen.choice, question or None))
        screen.once_complete(show_answer)

    request = PromptRequest(
        "Summarize what was said about",
        answer,
        value=screen.choice.settings.about or "",
        placeholder="a subject or a question",
        allow_empty=True,
    )
    await screen.ask(request)


ACTIONS = (
    _control("longer", "+ =", "Longer summary: ratio up a point", _ratio(1)),
    _control("shorter", "-", "Shorter summary: ratio down a point", _ratio(-1)),
    _control("deeper", ">", "More hypotheses: n-best depth up", _depth(1)),
    _control("shallower", "<", "Fewer hypotheses: n-best depth down", _depth(-1)),
    _level("mt", "1", "meeting"),
    _level("spkr", "2", "speaker"),
    _level("turn", "3", "turn"),
    _control(
        "paper", "4", "Toggle the paper's own mix of levels", lambda s: controls.toggle_paper_mix(s.choice)
    ),
    _control(
        "method",
        "m",
        "Next method",
        lambda s: controls.next_method(s.choice, s.session.request.settings.method),
    ),
    _control(
        "view",
        "v",
        "View: human, side by side, ASR",
        lambda s: controls.next_view(s.choice, s.session.meeting),
    ),
    Action("ask", "a", "Ask: summarize what was said about a subject", ask_question),
)
