"""A list under a field that filters it."""

from meetsum_tui.browser.screens.page import ARROWS, priority_keys
from meetsum_tui.browser.screens.working import WorkingScreen
from meetsum_tui.browser.widgets.canvas import Canvas
from meetsum_tui.browser.widgets.page_pane import PagePane
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import Field

_CLICKS = {"enter": "open", "tab": "tab", "esc": "back", "?": "help"}


class ListScreen(WorkingScreen):
    """A subclass has the actions `open`, `tab` and `back`."""

    AUTO_FOCUS = "Field"
    BINDINGS = priority_keys(ARROWS, {"enter": "open", "tab": "tab", "escape": "back"})

    def __init__(self, field: Field, hints: dict[str, str]) -> None:
        super().__init__(hints)
        self.field = field
        self.list = PagePane("offers")
        self.list.can_focus = False

    async def on_pane_moved(self, event: Pane.Moved) -> None:
        if event.chosen:
            await self.run_action("open")

    async def on_canvas_followed(self, event: Canvas.Followed) -> None:
        if event.link in _CLICKS:
            await self.run_action(_CLICKS[event.link])

    def action_step(self, direction: int) -> None:
        self.tell("")
        self.list.step(direction)

    def action_page(self, direction: int) -> None:
        self.tell("")
        self.list.page(direction)
