from collections.abc import Callable

from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.state.controls import Choice
from meetsum_tui.browser.widgets.prompt import Prompt


def _control(keys: str, title: str, change: Callable[[MeetingScreen], Choice]) -> Action:
    return Action(keys, title, lambda screen: screen.retune(change(screen)), change)


def ask_question(screen: MeetingScreen) -> Prompt:
    def show_answer() -> None:
        view = screen.view
        lines = view.chosen if view.settings.about else {}
        if lines:
            screen.go_to(next((line for line in lines if line not in view.curation.pinned), min(lines)))
        screen.focus_pane(screen.summary if lines else screen.transcript)

    def answer(question: str) -> None:
        screen.detail_kind = screen.detail_kind if screen.is_wide else None
        screen.retune(screen.choice.ask(question or None))
        screen.once_complete(show_answer)

    asked = screen.choice.settings.about or ""
    hint = "a subject or a question"
    return Prompt("Summarize what was said about", answer, value=asked, placeholder=hint, allow_empty=True)


ACTIONS = (
    _control("+ =", "Longer summary: ratio up a point", lambda s: s.choice.step_ratio(1, s.view)),
    _control("-", "Shorter summary: ratio down a point", lambda s: s.choice.step_ratio(-1, s.view)),
    _control(">", "More hypotheses: n-best depth up", lambda s: s.choice.step_depth(1, s.view.meeting)),
    _control("<", "Fewer hypotheses: n-best depth down", lambda s: s.choice.step_depth(-1, s.view.meeting)),
    _control("1", "Toggle mt: normalize features over the meeting", lambda s: s.choice.toggle("mt")),
    _control("2", "Toggle spkr: normalize features over the speaker", lambda s: s.choice.toggle("spkr")),
    _control("3", "Toggle turn: normalize features over the turn", lambda s: s.choice.toggle("turn")),
    _control("4", "Toggle the paper's own mix of levels", lambda s: s.choice.toggle("paper")),
    _control("m", "Next method", lambda s: s.choice.next_method(s.session.request.settings.method)),
    _control("v", "View: human, side by side, ASR", lambda s: s.choice.next_view(s.view.meeting)),
    Action("a", "Ask: summarize what was said about a subject", ask_question),
)
