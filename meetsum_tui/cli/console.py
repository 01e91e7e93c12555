"""Results go to stdout; notices, progress and errors to stderr."""

from __future__ import annotations

import io
import os
import shutil
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING

import typer

from meetsum_core.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress

    from meetsum_core.export.text import Terminal

_LOG_INTERVAL = 2.0  # seconds between lines of progress where there is no terminal to redraw


def emit(text: str, format: str = "text") -> None:
    """UTF-8, except for text in a terminal or under PYTHONIOENCODING, which gets the encoding asked for."""
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            asked = format == "text" and (sys.stdout.isatty() or "PYTHONIOENCODING" in os.environ)
            sys.stdout.reconfigure(encoding=sys.stdout.encoding if asked else "utf-8", errors="replace")
        print(text, end="", flush=True)
    except OSError as error:
        # Python flushes stdout once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit from None
        raise InputError(f"the output cannot be written: {error.strerror}") from None


def emit_json(document: object) -> None:
    from meetsum_core.export.json import dump

    emit(dump(document), "json")


def notice(message: str) -> None:
    from meetsum_core.ingest.decoding import one_line

    if sys.stderr:  # print would turn to stdout where stderr is closed
        with suppress(OSError):
            print(one_line(message), file=sys.stderr, flush=True)


def error(message: str) -> None:
    notice(f"meetsum-tui: {message}")


def describe_crash(crash: Exception) -> str:
    """Only the exception's type and places: its message and its locals may quote the meeting."""
    if sys.flags.dev_mode:
        raise crash
    frames = traceback.extract_tb(crash.__traceback__)[-4:]
    places = " > ".join(f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in frames)  # noqa: PTH119
    return f"a bug stopped the work ({type(crash).__name__} at {places}); please report this line"


def terminal() -> Terminal | None:
    """The one that stdout goes to, if any."""
    if not (sys.stdout and sys.stdout.isatty()):
        return None
    from meetsum_core.export.text import Terminal

    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return Terminal(shutil.get_terminal_size().columns, colour=not plain)


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A callback taking what is being done, how much is done and of how much. It is free until called."""
    logged = time.monotonic()

    def log(what: str, done: int, total: int) -> None:
        nonlocal logged
        if time.monotonic() - logged > _LOG_INTERVAL:
            logged = time.monotonic()
            notice(f"{what}: {done / (total or 1):.0%}")

    @cache
    def bar() -> Progress:
        from rich.console import Console
        from rich.progress import Progress

        shown = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
        shown.add_task("")
        return stack.enter_context(shown)

    def draw(what: str, done: int, total: int) -> None:
        bar().update(bar().task_ids[0], description=what, completed=done, total=total)

    with ExitStack() as stack:
        yield draw if sys.stderr and sys.stderr.isatty() else log
