"""The open action items of the library's meetings, where they can be ticked."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from meetsum_core.archive.printing import item_text
from meetsum_core.common.printable import one_line
from meetsum_core.text.folding import fold
from meetsum_tui.browser.pages.entries import BLANK, Entry, Page, Paragraph, heading
from meetsum_tui.browser.screens.listing import ListScreen
from meetsum_tui.browser.state import folder
from meetsum_tui.browser.widgets.footer import Hint
from meetsum_tui.browser.widgets.prompt import Field

_TITLE = "Open action items"


class TasksScreen(ListScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "tick", priority=True)]

    def __init__(self, open_at: Callable[[str, int], None]) -> None:
        super().__init__(Field(placeholder="Type an owner or a word to filter", on_first_key=self._first_key))
        self.footer.hints = (
            Hint("tab", "tick", "tick"),
            Hint("enter", "open", "open"),
            Hint("esc", "back", "back"),
        )
        self._open_at = open_at
        self._tasks: list[folder.ListedTask] = []
        self._shown: list[folder.ListedTask] = []

    def compose(self) -> ComposeResult:
        yield from (self.field, self.list, self.footer)

    def on_mount(self) -> None:
        def show(tasks: list[folder.ListedTask]) -> None:
            self._tasks = tasks
            self._list()

        self.list.show(Page(_TITLE, empty_text="◐ Reading the meetings in this folder…"))
        self.start_job("tasks", folder.open_tasks, show)

    def on_input_changed(self, event: Input.Changed) -> None:
        if not self.jobs:
            self._list(at=0)

    def action_tick(self) -> None:
        if not self._shown:
            return
        task = self._shown[self.list.position]
        done = not task.item.done

        def ticked(_: None) -> None:
            task.item.done = done
            self._list()

        self.submit(f"tick {id(task)}", partial(folder.tick, task, done=done), ticked)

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
            self.action_tick()
        return character == " "

    def _list(self, at: int | None = None) -> None:
        words, entries = fold(self.field.value).split(), []
        self._shown = [
            t for t in self._tasks if not words or all(w in fold(item_text(t.item)) for w in words)
        ]
        for place, task in enumerate(self._shown):
            lead: tuple[Paragraph, ...] = ()
            if not place or task.source != self._shown[place - 1].source:
                name = one_line(f"{task.card.date or ''} {task.card.title or task.card.name}")
                lead = (BLANK, heading(name))[not place :]
            box, roles = ("[x]", "muted") if task.item.done else ("[ ]", "")
            entries.append(
                Entry((Paragraph(((item_text(task.item), roles),), ((f" {box} ", "bold"),)),), lead, (place,))
            )
        caption = f"{sum(not task.item.done for task in self._shown)} open"
        self.list.show(Page(_TITLE, tuple(entries), caption, "There are none."), at)
