"""A question in the footer's place."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label

from meetsum_core.common.printable import one_line


@dataclass(frozen=True)
class Prompt:
    label: str
    on_answer: Callable[[str], None]
    on_change: Callable[[str], None] = lambda text: None
    on_cancel: Callable[[], None] = lambda: None
    value: str = ""
    placeholder: str = ""
    allow_empty: bool = False  # otherwise an empty answer cancels
    completions: Sequence[str] = ()  # → takes the one that shows

    def completed(self, answer: str) -> str:
        """The start of a name stands for it, unless it is typed with a capital, as a new name is."""
        fitting = [name for name in self.completions if name.casefold().startswith(answer)]
        exact = [name for name in fitting if name.casefold() == answer]
        return (exact or fitting)[0] if answer and (exact or len(fitting) == 1) else answer


class Field(Input):
    def __init__(
        self, value: str = "", placeholder: str = "", on_first_key: Callable[[str], bool] = lambda key: False
    ) -> None:
        """`on_first_key` sees what is typed into the empty field, and returns True to keep it out."""
        super().__init__(value, placeholder, compact=True)
        self.cursor_blink = False
        self._on_first_key = on_first_key

    def on_key(self, event: events.Key) -> None:
        if not self.value and event.character and self._on_first_key(event.character):
            event.prevent_default().stop()

    async def typed(self) -> str:
        """The text once the keys on their way here have arrived, which a priority binding overtakes."""
        arrived = asyncio.Event()
        if self.call_later(arrived.set):
            await arrived.wait()
        return one_line(self.value)


class PromptBar(Horizontal):
    def __init__(self, question: Prompt) -> None:
        super().__init__()
        self.question = question
        self.field = Field(question.value, question.placeholder)
        self.field.suggester = SuggestFromList(question.completions, case_sensitive=False)
        self.status = Label(classes="status", markup=False)

    def compose(self) -> ComposeResult:
        yield Label(self.question.label, classes="question", markup=False)
        yield from (self.field, self.status)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.display:
            self.question.on_change(one_line(event.value))
