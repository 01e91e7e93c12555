from collections.abc import Callable
from functools import partial

from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.state import controls
from meetsum_tui.browser.state.session import Choice
from meetsum_tui.browser.widgets.prompt import Prompt


def _control(keys: str, title: str, change: Callable[[MeetingScreen], Choice]) -> Action:
    return Action(keys, title, lambda screen: screen.retune(change(screen)), change)


def _ratio(step: int, screen: MeetingScreen) -> Choice:
    view = screen.reading.frame.view
    return controls.step_ratio(screen.choice, step, view.summary_words / (view.total_words or 1))


def _depth(step: int, screen: MeetingScreen) -> Choice:
    return controls.step_depth(screen.choice, step, screen.session.meeting)


def _level(key: str, level: str, unit: str) -> Action:
    title = f"Toggle {level}: normalize features over the {unit}"
    return _control(key, title, lambda screen: controls.toggle_level(screen.choice, level))


def ask_question(screen: MeetingScreen) -> Prompt:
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

    asked = screen.choice.settings.about or ""
    hint = "a subject or a question"
    return Prompt("Summarize what was said about", answer, value=asked, placeholder=hint, allow_empty=True)


ACTIONS = (
    _control("+ =", "Longer summary: ratio up a point", partial(_ratio, 1)),
    _control("-", "Shorter summary: ratio down a point", partial(_ratio, -1)),
    _control(">", "More hypotheses: n-best depth up", partial(_depth, 1)),
    _control("<", "Fewer hypotheses: n-best depth down", partial(_depth, -1)),
    _level("1", "mt", "meeting"),
    _level("2", "spkr", "speaker"),
    _level("3", "turn", "turn"),
    _control("4", "Toggle the paper's own mix of levels", lambda s: controls.toggle_paper_mix(s.choice)),
    _control("m", "Next method", lambda s: controls.next_method(s.choice, s.session.request.settings.method)),
    _control(
        "v", "View: human, side by side, ASR", lambda s: controls.next_view(s.choice, s.session.meeting)
    ),
    Action("a", "Ask: summarize what was said about a subject", ask_question),
)
