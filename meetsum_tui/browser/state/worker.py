"""One background thread for the quick work on an Analysis, so that no stage is computed twice."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from meetsum_core.common.jobs import Result

_QUIET_SECONDS = 0.15


class Worker:
    """A new task replaces the last one of its name, whose result is then never delivered.

    A task's exception is raised in the UI thread, in place of its result.
    """

    def __init__(self, call_in_ui: Callable[[Callable[[], None]], object]) -> None:
        self._call_in_ui = call_in_ui
        self.tasks: dict[str, object] = {}  # those still wanted; only the UI thread changes this
        self.chores: deque[Iterator[object]] = deque(maxlen=1)  # both threads may change a deque
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._quiet_at = 0.0
        # A daemon, unlike Textual's thread workers, so that quitting never waits for a long task.
        Thread(target=self._work, name="analysis", daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self.tasks)

    def submit(self, name: str, compute: Callable[[], Result], deliver: Callable[[Result], None]) -> None:
        def run() -> None:
            if self.tasks.get(name) is outcome:
                try:
                    outcome.set_result(compute())
                except Exception as error:
                    outcome.set_exception(error)
            self._call_in_ui(finish)  # even if it was cancelled, for the screen to see that the work is over

        def finish() -> None:
            if self.tasks.get(name) is outcome:
                del self.tasks[name]
                deliver(outcome.result())

        self.tasks[name] = outcome = Future[Result]()
        self._queue.put(run)

    def cancel(self, name: str) -> None:
        self.tasks.pop(name, None)

    def when_idle(self, chores: Iterator[object]) -> None:
        """Runs a generator step by step while no task waits and no key is pressed. It replaces the last."""
        self.hold_chores()
        self.chores.append(chores)
        self._queue.put(lambda: None)  # wakes the thread

    def hold_chores(self) -> None:
        self._quiet_at = time.monotonic() + _QUIET_SECONDS

    def stop(self) -> None:
        self.tasks.clear()
        self._queue.put(None)

    def _work(self) -> None:
        while task := self._next_task():
            task()

    def _next_task(self) -> Callable[[], None] | None:
        try:
            return self._queue.get(timeout=max(self._quiet_at - time.monotonic(), 0) if self.chores else None)
        except Empty:
            return self._do_chore

    def _do_chore(self) -> None:
        if time.monotonic() >= self._quiet_at:
            chores = self.chores[0]
            try:
                next(chores)
            except Exception:  # done; or a fault, which shows when the reader asks for that result
                with suppress(ValueError):  # others have replaced them meanwhile
                    self.chores.remove(chores)
