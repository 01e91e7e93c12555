"""One background thread for the quick work on an Analysis, so that no stage is computed twice."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from threading import Condition, Thread
from typing import Any, TypeVar

Result = TypeVar("Result")
_QUIET_SECONDS = 0.15


@dataclass(eq=False)
class _Task:
    name: str
    compute: Callable[[], Any]
    deliver: Callable[[Any], None]


class Worker:
    """A new task replaces the last one of its name, whose result is then never delivered.

    A task's exception is raised in the UI thread, in place of its result.
    """

    def __init__(self, call_in_ui: Callable[[Callable[[], None]], object]) -> None:
        self._call_in_ui = call_in_ui
        self._wanted: dict[str, _Task] = {}  # only the UI thread uses this
        self._waiting: dict[str, _Task] = {}
        self._chores: Iterator[object] | None = None
        self._quiet_at = 0.0
        self._stopped = False
        self._changed = Condition()
        # A daemon, unlike Textual's thread workers, so that quitting never waits for a long task.
        Thread(target=self._work, name="analysis", daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def is_running(self, name: str) -> bool:
        return name in self._wanted

    @property
    def has_chores(self) -> bool:
        return self._chores is not None

    def submit(self, name: str, compute: Callable[[], Result], deliver: Callable[[Result], None]) -> None:
        with self._changed:
            self._wanted[name] = self._waiting[name] = _Task(name, compute, deliver)
            self._changed.notify()

    def cancel(self, name: str) -> None:
        with self._changed:
            self._wanted.pop(name, None)
            self._waiting.pop(name, None)

    def when_idle(self, chores: Iterator[object]) -> None:
        """Runs a generator step by step while no task waits and no key is pressed."""
        with self._changed:
            self._chores = chores
            self._changed.notify()

    def hold_chores(self) -> None:
        self._quiet_at = time.monotonic() + _QUIET_SECONDS

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._wanted.clear()
            self._changed.notify()

    def _work(self) -> None:
        while task := self._next_task():
            task()

    def _next_task(self) -> Callable[[], None] | None:
        with self._changed:
            while not self._stopped:
                if self._waiting:
                    return partial(self._run, self._waiting.pop(next(iter(self._waiting))))
                pause = self._quiet_at - time.monotonic()
                if self._chores and pause <= 0:
                    return partial(self._do_chore, self._chores)
                self._changed.wait(pause if self._chores else None)
        return None

    def _run(self, task: _Task) -> None:
        try:
            outcome = partial(task.deliver, task.compute())
        except Exception as error:
            outcome = partial(_raise, error)
        self._call_in_ui(partial(self._finish, task, outcome))

    def _finish(self, task: _Task, outcome: Callable[[], None]) -> None:
        if self._wanted.get(task.name) is task:
            del self._wanted[task.name]
            outcome()

    def _do_chore(self, chores: Iterator[object]) -> None:
        try:
            next(chores)
        except Exception:  # done; or a fault, which shows when the reader asks for that result
            with self._changed:
                if self._chores is chores:
                    self._chores = None


def _raise(error: Exception) -> None:
    raise error
