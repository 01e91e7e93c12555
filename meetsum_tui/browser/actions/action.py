from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from meetsum_tui.browser.pages.card import CARD
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.controls import Refused

_KEY_NAMES = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}


@dataclass(frozen=True)
class Action:
    """The one definition behind a key, its entry in the palette and its line in the help."""

    name: str
    keys: str  # Textual's names, parted by spaces
    title: str
    run: Callable[[MeetingScreen], Awaitable[object] | None]
    check: Callable[[MeetingScreen], object] = lambda screen: None  # raises Refused where it cannot apply
    on_card: bool = False  # its key works while the item card is open, in place of that key's other action

    @property
    def key_names(self) -> str:
        return " ".join(_KEY_NAMES.get(key, key) for key in self.keys.split())

    def require(self, screen: MeetingScreen) -> None:
        if self.on_card and screen.detail_kind != CARD:
            raise Refused("V or i opens the item card first.")
        self.check(screen)

    def obstacle(self, screen: MeetingScreen) -> str | None:
        try:
            self.check(screen)
        except Refused as refusal:
            return str(refusal)
        return None
