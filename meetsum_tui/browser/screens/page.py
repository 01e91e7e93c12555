"""A page over the whole screen: the help, the overview, the plots, a list to choose from."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from meetsum_tui.browser.pages.entries import Page
from meetsum_tui.browser.widgets.page_pane import PagePane
from meetsum_tui.browser.widgets.pane import Pane

ARROWS = {"down": "step(1)", "up": "step(-1)", "pagedown": "page(1)", "pageup": "page(-1)"}
LETTERS = {"j": "step(1)", "k": "step(-1)"}


def priority_keys(*tables: Mapping[str, str]) -> list[BindingType]:
    """These run in the order of the keys, so that what is typed after / lands in the prompt that it opens."""
    return [Binding(keys, action, priority=True) for table in tables for keys, action in table.items()]


class PageScreen(ModalScreen[None]):
    BINDINGS = priority_keys(
        ARROWS,
        LETTERS,
        {"space": "page(1)", "g,home": "end(-1)", "G,end": "end(1)"},
        {"enter": "choose", "escape,q,?,o,P,@": "close"},
    )

    def __init__(
        self, request: Callable[["PageScreen"], None], choose: Callable[[int], object] | None = None
    ) -> None:
        """`request` asks for the page, again at each new size; `choose` gets the chosen entry's line."""
        super().__init__()
        self.pane = PagePane()
        self.pane.content = Page("", empty_text="◐ Working…")
        self._request = request
        self._choose = choose
        self._filled_for: tuple[int, int] | None = None

    @property
    def room(self) -> tuple[int, int]:
        return max(self.app.size.width - 3, 1), max(self.app.size.height - 2, 1)

    def compose(self) -> ComposeResult:
        yield self.pane

    def fill(self, page: Page) -> None:
        if self.is_attached:
            self.pane.show(page, self.pane.position if self.pane.items else None)

    def on_mount(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        if self.room != self._filled_for:
            self._filled_for = self.room
            self._request(self)

    def on_pane_moved(self, event: Pane.Moved) -> None:
        if event.chosen:
            self.action_choose()

    def action_step(self, direction: int) -> None:
        self.pane.step(direction)

    def action_page(self, direction: int) -> None:
        self.pane.page(direction)

    def action_end(self, direction: int) -> None:
        self.pane.move_to(direction * len(self.pane.items))

    def action_choose(self) -> None:
        if self._choose and self.pane.targets:
            self.action_close()
            self._choose(self.pane.targets[0])

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()
