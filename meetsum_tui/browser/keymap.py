"""The list of actions, and the meeting screen with its keys and clicks bound to them."""

from collections.abc import Iterator
from functools import partial
from inspect import isawaitable
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.markup import escape

from meetsum_tui.browser.actions import (
    correcting,
    finding,
    general,
    keeping,
    listening,
    moving,
    reviewing,
    tuning,
    understanding,
    writing,
)
from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.actions.help import show_help
from meetsum_tui.browser.pages.card import CARD
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.widgets.canvas import Canvas
from meetsum_tui.browser.widgets.pane import Pane

GROUPS: dict[str, tuple[Action, ...]] = {
    "Move": (*moving.ACTIONS, *listening.ACTIONS),
    "Review": reviewing.ACTIONS,
    "On the item card": reviewing.CARD_ACTIONS,
    "Correct": correcting.ACTIONS,
    "Change the summary": tuning.ACTIONS,
    "Find": finding.ACTIONS,
    "Understand": understanding.ACTIONS,
    "Keep": (*keeping.ACTIONS, *writing.ACTIONS),
    "General": (
        *general.ACTIONS,
        Action("help", "?", "Help: every key", lambda screen: show_help(screen, GROUPS)),
    ),
}
BY_NAME = {action.name: action for actions in GROUPS.values() for action in actions}
_PROMPT_KEYS = ("choose", "back", "up", "down", "next_pane", "previous_pane")


class BoundMeetingScreen(MeetingScreen):
    # Priority bindings run in the order of the keys, so that what is typed after / lands in the prompt.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"act('{name}')", action.title, priority=True)
        for name, action in sorted(BY_NAME.items(), key=lambda pair: not pair[1].on_card)
        for key in action.keys.split()
    ]

    def on_mount(self) -> None:
        if self.session.request.line is not None:
            self.go_to(min(self.session.request.line, len(self.session.meeting.utterances) - 1))
        if self.session.request.at is not None:
            with self.reporting():
                moving.go_to_time(self, self.session.request.at)

    def commands(self) -> Iterator[SystemCommand]:
        for name, action in BY_NAME.items():
            note = " · ".join(filter(None, (action.key_names, action.obstacle(self))))
            yield SystemCommand(action.title, escape(note), partial(self.action_act, name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "act":
            return True
        if self.prompt:
            return parameters[0] in _PROMPT_KEYS
        return self.detail_kind == CARD or not BY_NAME[str(parameters[0])].on_card

    async def action_act(self, name: str) -> None:
        self.worker.hold_chores()
        if self.footer.notice:
            self.tell("")
        with self.reporting():
            if not self.prompt:
                BY_NAME[name].require(self)
                if isawaitable(pending := BY_NAME[name].run(self)):
                    await pending
            elif name in ("choose", "back"):
                await self.close_prompt(self.prompt, accepted=name == "choose")
            elif name in ("up", "down") and self.reading.trail:
                finding.step_trail(self, 1 if name == "down" else -1)

    async def on_canvas_followed(self, event: Canvas.Followed) -> None:
        if event.link in BY_NAME:
            await self.action_act(event.link)
        elif event.link.isdecimal():
            self.go_to(int(event.link))
        else:
            with self.reporting():
                finding.select_keyword(self, *map(int, event.link.split(":")))

    async def on_pane_moved(self, event: Pane.Moved) -> None:
        self.worker.hold_chores()
        self.follow(event.pane)
        if event.chosen and not self.prompt:
            await self.action_act("choose")
