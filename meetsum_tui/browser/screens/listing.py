"""A list under a field that filters it."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from meetsum_tui.browser.screens.working import WorkingScreen
from meetsum_tui.browser.widgets.canvas import Canvas
from meetsum_tui.browser.widgets.page_pane import PagePane
from meetsum_tui.browser.widgets.pane import Pane
from meetsum_tui.browser.widgets.prompt import Field


class ListScreen(WorkingScreen):
    """A subclass has the actions `open` and `back`."""

    AUTO_FOCUS = "Field"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in {
            "down": "step(1)",
            "up": "step(-1)",
            "pagedown": "page(1)",
            "pageup": "page(-1)",
            "enter": "open",
            "escape": "back",
        }.items()
    ]

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field
        self.list = PagePane("offers")
        self.list.can_focus = False

    async def on_pane_moved(self, event: Pane.Moved) -> None:
        if event.chosen:
            await self.run_action("open")

    async def on_canvas_followed(self, event: Canvas.Followed) -> None:
        await self.run_action(event.link)

    def action_step(self, direction: int) -> None:
        self.tell("")
        self.list.step(direction)

    def action_page(self, direction: int) -> None:
        self.tell("")
        self.list.page(direction)
