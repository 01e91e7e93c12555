"""Results go to stdout; notices, progress and errors to stderr."""

import io
import os
import sys
import traceback
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import typer

from meetsum_core.common.jobs import Progress
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError

_BAR_DELAY = 0.4  # seconds; quicker work shows no bar
_LOG_INTERVAL = 2.0  # seconds between lines of progress where there is no terminal to redraw


def emit(text: str | bytes, format: str = "text") -> None:
    """UTF-8, except for text in a terminal or under PYTHONIOENCODING, which gets the encoding asked for."""
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            asked = format == "text" and (sys.stdout.isatty() or "PYTHONIOENCODING" in os.environ)
            sys.stdout.reconfigure(encoding=sys.stdout.encoding if asked else "utf-8", errors="replace")
        if isinstance(text, bytes) and sys.stdout:
            sys.stdout.buffer.write(text)
        print(text if isinstance(text, str) else "", end="", flush=True)
    except OSError as error:
        # Python flushes stdout once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit from None
        raise InputError(f"the output cannot be written: {error.strerror}") from None


def notice(message: str) -> None:
    if sys.stderr:  # print would turn to stdout where stderr is closed
        with suppress(OSError):
            print(one_line(message), file=sys.stderr, flush=True)


def error(message: str, notes: Iterable[str] = ()) -> None:
    for line in f"meetsum-tui: {message}", *notes:
        notice(line)


def describe(failure: Exception) -> str:
    """Of a bug, only the type and the places: its message and its locals may quote the meeting."""
    if isinstance(failure, OSError):
        return ": ".join(str(part) for part in (failure.filename, failure.strerror or failure) if part)
    if isinstance(failure, MemoryError):
        return "there is not enough memory for this meeting; split the file, or free some"
    if sys.flags.dev_mode:
        raise failure
    frames = traceback.extract_tb(failure.__traceback__)[-4:]
    places = " > ".join(f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in frames)  # noqa: PTH119
    return f"a bug stopped the work ({type(failure).__name__} at {places}); please report this line"


@contextmanager
def progress() -> Iterator[Progress]:
    """Shows the latest report while slow work goes on. A total of 0 is work of unknown length."""
    latest = deque([("Working", 0, 0)], maxlen=1)  # the work's thread appends, and the display's reads
    finished = Event()
    show = _draw if sys.stderr and sys.stderr.isatty() else _log
    display = Thread(target=show, args=(latest, finished), daemon=True)
    display.start()
    try:
        yield lambda what, done, total: latest.append((what, done, total))
    finally:
        finished.set()
        display.join()


def _log(latest: deque[tuple[str, int, int]], finished: Event) -> None:
    logged = None
    while not finished.wait(_LOG_INTERVAL):
        what, done, total = latest[0]
        if done < total and logged != (line := f"{what}: {done / total:.0%}"):
            notice(logged := line)


def _draw(latest: deque[tuple[str, int, int]], finished: Event) -> None:
    if finished.wait(_BAR_DELAY):
        return
    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        *progress.Progress.get_default_columns()[1:],
        console=console.Console(stderr=True, soft_wrap=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=None)
        while not finished.wait(0.1):
            what, done, total = latest[0]
            if bar.tasks[0].total != (total or None):  # another stage, with its own time left
                bar.remove_task(task)
                task = bar.add_task(what, total=total or None)
            bar.update(task, description=what, completed=done, refresh=True)
