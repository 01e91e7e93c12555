"""Many meetings at once: which ones the arguments name, and working through them on every core."""

import os
import signal
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import typer

from meetsum_core.common.jobs import Progress, Result
from meetsum_core.corpus import catalog, samples
from meetsum_core.errors import InputError
from meetsum_core.ingest.audio.files import RECORDING_SUFFIXES, recordings_in
from meetsum_core.ingest.folders import meetings_under, transcripts_in
from meetsum_tui.cli import console

Work = Callable[[str, Progress | None], Result]
Outcomes = Generator[Result | InputError, None, None]
_WORTH_PROCESSES = 8  # fewer meetings are done before a worker has started


def is_collection(name: str) -> bool:
    """A folder or a corpus. As for one source, a file comes first, and a meeting's name before a folder's."""
    if os.path.isdir(name):  # noqa: PTH112, since Path's tests raise for a name that is too long
        return not (catalog.find(name) or name.lower() in samples.names())
    return name.lower() in catalog.CORPORA and not os.path.exists(name)  # noqa: PTH110


def expand(names: Sequence[str], *, recordings: bool = False, deep: bool = False) -> list[str]:
    """A collection that holds nothing stays in the list, to fail in its turn."""
    sources: list[str] = []
    for name in names:
        sources += (is_collection(name) and _members(name, recordings, deep)) or [name]
    return list(dict.fromkeys(sources))


def each(
    work: Work[Result], sources: Sequence[str], *, parallel: bool = True
) -> Iterator[tuple[str, Result]]:
    """In the order given, under one progress bar. A source that fails is reported, and the rest go on."""
    has_recording = any(source.lower().endswith(RECORDING_SUFFIXES) for source in sources)
    # A recording takes every core by itself.
    in_processes = parallel and len(sources) >= _WORTH_PROCESSES and "-" not in sources and not has_recording
    with console.progress() as progress, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib")  # it remarks on the work that Ctrl-C cancels
        with closing((_in_processes if in_processes else _in_turn)(work, sources, progress)) as outcomes:
            for source, outcome in zip(sources, outcomes, strict=True):
                if isinstance(outcome, InputError):
                    console.error(str(outcome), outcome.notes)
                else:
                    yield source, outcome


def finish(succeeded: int, total: int) -> None:
    if succeeded < total:
        if total > 1:
            console.error(f"{total - succeeded} of {total} sources failed")
        raise typer.Exit(1)


def _members(name: str, recordings: bool, deep: bool) -> list[str]:
    folder = Path(name)
    if not folder.is_dir():
        return [entry.name for entry in catalog.entries() if entry.corpus == name.lower() and entry.on_disk]
    if deep:
        return [source.removeprefix(f".{os.sep}") for source in meetings_under(name)]
    try:
        paths = sorted(recordings_in(folder).values()) if recordings else transcripts_in(folder)
        return list(map(str, paths))
    except OSError:
        return []


def _attempt(work: Work[Result], source: str, progress: Progress | None) -> Result | InputError:
    """A failure comes back as a plain InputError, since a subclass may not pickle."""
    try:
        if not is_collection(source):
            return work(source, progress)
        if Path(source).is_dir():
            below = " (subfolders are not searched)" * any(meetings_under(source))
            return InputError(f"{source} holds no transcript that can be read{below}")
        return InputError(f"no {source} meeting is on disk; get them with `meetsum-tui data fetch {source}`")
    except InputError as error:
        named = source == "-" or Path(source).name.lower() in str(error).lower()
        plain = InputError(str(error) if named else f"{source}: {error}")
        plain.__notes__ = error.notes
        return plain
    except Exception as failure:
        return InputError(f"{source}: {console.describe(failure)}")


def _in_turn(work: Work[Result], sources: Sequence[str], progress: Progress) -> Outcomes[Result]:
    def report(place: int, what: str, done: int, total: int) -> None:
        share = 100 * done // (total or 1)
        progress(f"{what} {place + 1} of {len(sources)}", 100 * place + share, 100 * len(sources))

    for place, source in enumerate(sources):
        yield _attempt(work, source, partial(report, place) if len(sources) > 1 else progress)


def _in_processes(work: Work[Result], sources: Sequence[str], progress: Progress) -> Outcomes[Result]:
    from joblib import Parallel, delayed

    # Workers inherit a deaf ear for Ctrl-C, so that only this process answers it, and stops them.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        run = Parallel(n_jobs=-1, return_as="generator")
        outcomes = run(delayed(_attempt)(work, source, None) for source in sources)
    finally:
        signal.signal(signal.SIGINT, handler)
    with closing(outcomes):
        for done, outcome in enumerate(outcomes, 1):
            progress(f"Done {done} of {len(sources)}", done, len(sources))
            yield outcome
