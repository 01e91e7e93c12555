"""Many meetings at once: which ones the arguments name, and working through them on every core."""

import os
import signal
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import typer

from meetsum_core.common.files import transcripts_in
from meetsum_core.corpus import catalog
from meetsum_core.errors import InputError
from meetsum_tui.cli import console

Result = TypeVar("Result")
_WORTH_PROCESSES = 8  # fewer meetings are done before a worker has started


@dataclass(frozen=True)
class Failure:
    message: str


def is_collection(name: str) -> bool:
    """A folder or a corpus. As for one source, a file comes first, and a meeting's name before a folder's."""
    from meetsum_core.corpus import samples

    if os.path.isdir(name):  # noqa: PTH112, since Path's tests raise for a name that is too long
        return not (catalog.find(name) or name.lower() in samples.names())
    return name.lower() in catalog.CORPORA and not os.path.exists(name)  # noqa: PTH110


def expand(names: Sequence[str]) -> list[str]:
    """A collection that holds nothing stays in the list, to fail in its turn."""
    members = (_members(name) or [name] if is_collection(name) else [name] for name in names)
    return list(dict.fromkeys(member for group in members for member in group))


def each(
    work: Callable[[str], Result], sources: Sequence[str], doing: str, *, parallel: bool = True
) -> Iterator[tuple[str, Result | Failure]]:
    """In the order given. A source that fails is reported, and the rest go on."""
    if parallel and len(sources) >= _WORTH_PROCESSES and "-" not in sources:
        outcomes = _in_processes(work, sources)
    else:
        outcomes = (_attempt(work, source) for source in sources)
    with console.progress() as progress, warnings.catch_warnings(), closing(outcomes):
        warnings.filterwarnings("ignore", module="joblib")  # it remarks on the work that Ctrl-C cancels
        for done, (source, outcome) in enumerate(zip(sources, outcomes, strict=True), 1):
            if isinstance(outcome, Failure):
                console.error(outcome.message)
            yield source, outcome
            if len(sources) > 1:
                progress(f"{doing} {done} of {len(sources)}", done, len(sources))


def finish(succeeded: int, total: int) -> None:
    if succeeded < total:
        if total > 1:
            console.error(f"{total - succeeded} of {total} sources failed")
        raise typer.Exit(1)


def _members(name: str) -> list[str]:
    if Path(name).is_dir():
        try:
            return [str(path) for path in transcripts_in(Path(name))]
        except OSError:
            return []
    return [entry.name for entry in catalog.entries() if entry.corpus == name.lower() and entry.on_disk]


def _attempt(work: Callable[[str], Result], source: str) -> Result | Failure:
    try:
        if not is_collection(source):
            return work(source)
        if Path(source).is_dir():
            return Failure(f"{source} holds no transcript that can be read (subfolders are not searched)")
        return Failure(f"no {source} meeting is on disk; get them with `meetsum-tui data fetch {source}`")
    except InputError as error:
        named = source == "-" or Path(source).name.lower() in str(error).lower()
        return Failure(str(error) if named else f"{source}: {error}")
    except Exception as crash:
        return Failure(f"{source}: {console.describe_crash(crash)}")


def _in_processes(
    work: Callable[[str], Result], sources: Sequence[str]
) -> Generator[Result | Failure, None, None]:
    from joblib import Parallel, delayed

    # Workers inherit a deaf ear for Ctrl-C, so that only this process answers it, and stops them.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        run = Parallel(n_jobs=-1, return_as="generator")
        outcomes: Iterable[Result | Failure] = run(delayed(_attempt)(work, source) for source in sources)
    finally:
        signal.signal(signal.SIGINT, handler)
    yield from outcomes
