"""The open action items of the meetings under this folder."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from meetsum_core.archive.printing import item_text
from meetsum_core.common.printable import one_line
from meetsum_core.text.words import fold
from meetsum_tui.browser.pages.entries import Page, Paragraph, begin_section
from meetsum_tui.browser.screens.listing import ListScreen
from meetsum_tui.browser.spans import styled
from meetsum_tui.browser.state import shelf
from meetsum_tui.browser.widgets.prompt import Field

_TASKS = "Open action items"


class TasksScreen(ListScreen):
    def __init__(self, open_at: Callable[[str, int], None]) -> None:
        field = Field(placeholder="Type an owner or a word to filter", on_first_key=self._first_key)
        super().__init__(field, {"tab": "tick", "enter": "open", "esc": "back"})
        self._open_at = open_at
        self._tasks: list[shelf.ListedTask] = []
        self._shown: list[shelf.ListedTask] = []

    def compose(self) -> ComposeResult:
        yield from (self.field, self.list, self.footer)

    def on_mount(self) -> None:
        def show(tasks: list[shelf.ListedTask]) -> None:
            self._tasks = tasks
            self._list()

        self.list.show(Page(_TASKS, empty_text="◐ Reading the meetings in this folder…"))
        self.start_job("tasks", shelf.open_tasks, show)

    def on_input_changed(self) -> None:
        if not self.jobs:
            self._list(at=0)

    def action_tab(self) -> None:
        if self._shown:
            task = self._shown[self.list.position]
            tick = partial(task.tick, done=not task.item.done)
            self.submit(f"tick {id(task)}", tick, lambda _: self._list())

    def action_open(self) -> None:
        if self._shown:
            task = self._shown[self.list.position]
            self.app.pop_screen()
            self._open_at(task.source, task.item.lines[0])

    def action_back(self) -> None:
        if self.field.value:
            self.field.value = ""
        elif not self.worker.busy:  # a tick is being saved
            self.app.pop_screen()

    def _first_key(self, character: str) -> bool:
        if character == " ":
            self.action_tab()
        return character == " "

    def _list(self, at: int | None = None) -> None:
        words = fold(self.field.value).split()
        self._shown = [t for t in self._tasks if all(word in fold(item_text(t.item)) for word in words)]
        paragraphs: list[Paragraph] = []
        for place, task in enumerate(self._shown):
            if not place or task.source != self._shown[place - 1].source:
                card = task.card
                begin_section(paragraphs, one_line(f"{card.date or ''} {card.title or card.name}"))
            box, roles = (" [x] ", "muted") if task.item.done else (" [ ] ", "")
            paragraphs.append(Paragraph(styled(item_text(task.item), roles), styled(box, "bold"), (place,)))
        caption = f"{sum(not task.item.done for task in self._shown)} open"
        self.list.show(Page(_TASKS, paragraphs, caption, "There are none."), at)
