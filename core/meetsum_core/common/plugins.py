"""Finds a user's own ranker by its name: MODULE:NAME, or an entry point in the group meetsum.rankers."""

import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from traceback import extract_tb
from typing import Any

from meetsum_core.errors import InputError

_OURS = str(Path(__file__).parents[1]), pkgutil.__file__, importlib.__file__


@cache
def installed_rankers() -> dict[str, str]:
    """Each one's name, and the MODULE:NAME that it stands for."""
    return {point.name: f"{point.module}:{point.attr}" for point in entry_points(group="meetsum.rankers")}


def load_ranker(method: str) -> Callable[..., Any]:
    """MODULE is installed, lies in the current folder, or is the path of a .py file."""
    module, _, name = (method if ":" in method else installed_rankers()[method]).rpartition(":")
    file = Path(module).expanduser().absolute() if module.endswith(".py") else None
    folder = str(file.parent if file else Path.cwd())
    if ":" in method and folder not in sys.path:
        sys.path.append(folder)  # last, so that no file there takes the place of a library
    with blaming(method, "cannot be loaded"):
        found = pkgutil.resolve_name(f"{file.stem if file else module}:")
        if not hasattr(found, name.partition(".")[0]):
            raise LookupError(f"{getattr(found, '__file__', module)} defines no {name!r}")
        ranker: Callable[..., Any] = pkgutil.resolve_name(f"{found.__name__}:{name}")
        if not callable(ranker):
            raise TypeError(f"{name} is neither a function nor a class")
        return _instance(ranker) if isinstance(ranker, type) else ranker


@contextmanager
def blaming(method: str, what: str) -> Iterator[None]:
    """A fault in a user's code is theirs to see, in one line, and no bug of ours."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        frames = extract_tb(error.__traceback__)
        theirs = [f for f in frames if not f.filename.startswith(("<", *_OURS))]
        place = f" at {Path(theirs[0].filename).name}:{theirs[0].lineno}" if theirs else ""
        raise InputError(f"method {method} {what}{place}: {type(error).__name__}: {error}") from error


@cache
def _instance(ranker: type) -> Callable[..., Any]:
    return partial(ranker())  # which can be a key of a cache, whatever the class
