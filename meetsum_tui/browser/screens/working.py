"""A screen with a footer, a worker for quick work and jobs for slow work, and a sign while they run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from textual.screen import Screen
from textual.timer import Timer

from meetsum_core.common.jobs import Job, Progress, Result
from meetsum_core.errors import InputError
from meetsum_tui.browser.spans import Row, bar, joined, shaded, spread, styled, width_of
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.worker import Worker
from meetsum_tui.browser.widgets.canvas import Canvas

_PATIENCE = 0.1  # seconds of work that need no sign
_WORKING = styled(" ◐ working… ", "bold warning reverse")
# A click on a hint stands for its key, or for this one of several.
_CLICKED = {"n/p": "n", "+/-": "+", "</>": ">", "1/2/3": "2", "[ ]": "]", "f/F": "f", "←/→": "→"}


class Footer(Canvas):
    """The last row: a notice or the keys that matter now, and the sign."""

    def __init__(self, hints: dict[str, str]) -> None:
        super().__init__("footer")
        self.hints = hints  # by key. The last always shows; the others, as far as they fit
        self.notice: Row = ()
        self.status: Row = ()

    def draw(self, width: int, height: int) -> list[Row]:
        status = (*self.status, (" ", "")) if self.status else ()
        left = self.notice or self._hints(width - width_of(status) - 2)
        return [shaded(spread(((" ", ""), *left), status, width), "bar")]

    def _hints(self, room: int) -> Row:
        hints = []
        for keys, text in self.hints.items():
            link = f"@{_CLICKED.get(keys, keys)}"
            hints.append(((keys, f"bold accent {link}"), (f" {text}", link)))
        spare = room - sum(width_of(hint) + 2 for hint in hints) + 2
        while spare < 0 and len(hints) > 1:
            spare += width_of(hints.pop(-2)) + 2
        return joined(hints, ("  ", ""))


class WorkingScreen(Screen[None]):
    def __init__(self, hints: dict[str, str]) -> None:
        super().__init__()
        self.footer = Footer(hints)
        self.worker = Worker(lambda finish: self.call_later(self._finish, finish))
        self.jobs: dict[str, Job[Any]] = {}
        self.is_waiting = False
        self._patience: Timer | None = None

    def submit(self, name: str, compute: Callable[[], Result], deliver: Callable[[Result], None]) -> None:
        if not self.worker.busy:
            if self._patience:
                self._patience.stop()
            self._patience = self.set_timer(_PATIENCE, self.show_waiting)
        self.worker.submit(name, compute, deliver)

    def start_job(
        self, name: str, work: Callable[[Progress], Result], deliver: Callable[[Result], None]
    ) -> Job[Result]:
        """For slow work, whose progress the footer shows. It replaces the job of that name."""

        def changed() -> None:
            if self.jobs.get(name) is not job:
                return
            if job.outcome.done():
                del self.jobs[name]
                with self.reporting():
                    deliver(job.outcome.result())
            self.show_footer()

        self.cancel_job(name)
        self.jobs[name] = job = Job(work, lambda: self.call_later(changed))
        return job

    def cancel_job(self, name: str) -> None:
        if name in self.jobs:
            self.jobs.pop(name).cancel()
            self.show_footer()

    def tell(self, notice: str, roles: str = "") -> None:
        """Stays in the footer until the next key."""
        self.footer.notice = styled(notice, roles)
        self.show_footer()

    def status(self) -> Row:
        return ()

    def show_footer(self) -> None:
        self.footer.status = _WORKING if self.is_waiting else self.status()
        for what, done, total in (job.progress for job in self.jobs.values()):
            if what:
                gauge = f" ▕{bar(done / total, 8)}▏" if total else "…"
                self.footer.status = styled(f" ◐ {what}{gauge}", "warning")
        self.footer.redraw()

    def show_waiting(self) -> None:
        if self.worker.busy:
            self.is_waiting = True
            self.show_footer()

    def show_error(self, error: InputError) -> None:
        self.notify(str(error), severity="error", timeout=10, markup=False)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.tell(str(refusal), "warning")
        except InputError as error:
            self.show_error(error)

    def on_unmount(self) -> None:
        self.worker.stop()
        while self.jobs:
            self.jobs.popitem()[1].cancel()

    def _finish(self, finish: Callable[[], None]) -> None:
        with self.reporting():
            finish()
        if self.is_waiting and not self.worker.busy:
            self.is_waiting = False
            self.show_footer()
