from collections.abc import Callable
from dataclasses import dataclass

from meetsum_tui.browser.pages.entries import Page
from meetsum_tui.browser.state.session import Frame


@dataclass(frozen=True)
class Detail:
    """What the detail pane shows. It is built anew for each frame, from the cursor's line and a width."""

    build: Callable[[Frame, int, int], Page]
    follows_cursor: bool = False
