"""Slow work reports its progress, and is cancelled by an exception from that report."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]  # what is being done, how much is done, of how much


class Job(Generic[Result]):
    """Runs `work(progress)` on a thread of its own, from which `on_change` is called after each report
    and at the end."""

    def __init__(self, work: Callable[[Progress], Result], on_change: Callable[[], object]) -> None:
        self.progress = ("", 0, 0)
        self.outcome: Future[Result] = Future()
        self._cancelled = False
        self._on_change = on_change
        # A daemon, unlike an executor's threads, so that quitting never waits for it.
        Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        """The work's next report raises CancelledError."""
        self._cancelled = True

    def _report(self, what: str, done: int, total: int) -> None:
        if self._cancelled:
            raise CancelledError
        self.progress = (what, done, total)
        self._on_change()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self.outcome.set_result(work(self._report))
        except Exception as error:
            self.outcome.set_exception(error)
        self._on_change()
