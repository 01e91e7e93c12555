"""The list of actions, its help page, and the meeting screen with its keys and clicks bound to them."""

from collections.abc import Iterator
from functools import partial

from textual.app import SystemCommand
from textual.markup import escape

from meetsum_tui.browser.actions import correcting, finding, keeping, moving, reviewing, tuning, understanding
from meetsum_tui.browser.pages.entries import BLANK, Page, Paragraph, heading, plain
from meetsum_tui.browser.pages.minutes import CARD
from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.screens.page import priority_keys
from meetsum_tui.browser.spans import fit, styled
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.widgets.canvas import Canvas
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import Prompt

GROUPS: dict[str, tuple[Action, ...]] = {
    "Move": moving.ACTIONS,
    "Review": reviewing.ACTIONS,
    "On the item card": reviewing.ON_CARD,
    "Correct": correcting.ACTIONS,
    "Change the summary": tuning.ACTIONS,
    "Find": finding.ACTIONS,
    "Understand": understanding.ACTIONS,
    "Keep": keeping.ACTIONS,
    "General": (
        Action("esc", "Clear the search, detail pane, filter, fold or question", finding.back),
        Action("L", "Library: open another meeting", lambda screen: screen.app.run_action("library")),
        Action("T", "Choose a theme", lambda screen: screen.app.search_themes()),
        Action("ctrl+p", "Command palette", lambda screen: screen.app.action_command_palette()),
        Action("q", "Quit", lambda screen: screen.app.run_action("quit")),
        Action("?", "Help: every key", lambda screen: screen.show_page(_help(screen))),
    ),
}
ACTIONS = [action for group in GROUPS.values() for action in group]
BY_KEY = {key: action for action in ACTIONS if action not in reviewing.ON_CARD for key in action.keys.split()}
_BY_KEY_ON_CARD = BY_KEY | {action.keys: action for action in reviewing.ON_CARD}
TEXTUAL_NAMES = {"↑": "up", "↓": "down", "←": "left", "→": "right", "esc": "escape"}
_PROMPT_KEYS = ("enter", "esc", "↑", "↓", "tab", "shift+tab")
_LEGEND = (
    ("▌", "accent", "in the summary"),
    ("+ −", "success", "has just entered or left it"),
    ("word", "wrong", "the human and the ASR text differ here"),
    ("word", "reverse", "an n-best alternative differs from the 1-best here"),
    ("#3", "accent", "the summary quotes the third hypothesis"),
    ("2▌• ◀", "primary", "the strip: a topic's start, the summary's share, matches, your place"),
)


def _obstacle(action: Action, screen: MeetingScreen) -> str | None:
    try:
        action.check(screen)
    except Refused as refusal:
        return str(refusal)
    return None


def _help(screen: MeetingScreen) -> Page:
    paragraphs = []
    for group, actions in GROUPS.items():
        paragraphs.append(heading(group))
        for action in actions:
            text = styled(action.title)
            if reason := _obstacle(action, screen):
                text = ((action.title, "muted strike"), (f" · {reason}", "muted"))
            paragraphs.append(Paragraph(text, fit(styled(f" {action.keys}", "bold accent"), 14)))
        paragraphs.append(BLANK)
    signs = [Paragraph(styled(text), fit(((" ", ""), (sign, roles)), 14)) for sign, roles, text in _LEGEND]
    mouse = plain("The mouse scrolls, and clicks lines, keywords, the strip, the header and the footer.")
    return Page("Keys", [*paragraphs, heading("Signs"), *signs, BLANK, mouse])


class BoundMeetingScreen(MeetingScreen):
    BINDINGS = priority_keys({TEXTUAL_NAMES.get(key, key): f"press('{key}')" for key in _BY_KEY_ON_CARD})

    def on_mount(self) -> None:
        if self.session.request.line is not None:
            self.go_to(min(self.session.request.line, len(self.session.meeting.utterances) - 1))
        if self.session.request.at is not None:
            with self.reporting():
                moving.go_to_time(self, self.session.request.at)

    def commands(self) -> Iterator[SystemCommand]:
        for action in ACTIONS:
            note = " · ".join(filter(None, (action.keys, _obstacle(action, self))))
            yield SystemCommand(action.title, escape(note), partial(self._act, action))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "press" or not self.prompt or parameters[0] in _PROMPT_KEYS

    async def action_press(self, key: str) -> None:
        await self._act(_BY_KEY_ON_CARD[key] if self.detail_kind == CARD else BY_KEY[key])

    async def _act(self, action: Action) -> None:
        self.worker.hold_chores()
        if self.footer.notice:
            self.tell("")
        with self.reporting():
            if not self.prompt:
                await self._run(action)
            elif action.keys in ("enter", "esc"):
                await self.close_prompt(self.prompt, accepted=action.keys == "enter")
            elif action in (BY_KEY["↑"], BY_KEY["↓"]) and self.reading.trail:
                finding.step_trail(self, 1 if action is BY_KEY["↓"] else -1)

    async def _run(self, action: Action) -> None:
        if action in reviewing.ON_CARD and self.detail_kind != CARD:
            raise Refused("V or i opens the item card first.")
        action.check(self)
        if action.waits:
            self.once_complete(partial(action.run, self))
        elif outcome := action.run(self):
            await (self.ask(outcome) if isinstance(outcome, Prompt) else outcome)

    async def on_canvas_followed(self, event: Canvas.Followed) -> None:
        if event.canvas is self.footer:
            await self.action_press(event.link)
        elif event.canvas is self.header:  # its levels are not the card's 1 to 4
            await self._act(BY_KEY[event.link])
        elif event.canvas is self.strip:
            self.go_to(int(event.link))
        else:
            with self.reporting():
                finding.select_keyword(self, *map(int, event.link.split(":")))

    async def on_pane_moved(self, event: Pane.Moved) -> None:
        self.worker.hold_chores()
        self.follow(event.pane)
        if event.chosen and not self.prompt:
            await self.action_press("enter")
