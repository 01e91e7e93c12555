"""Fills the cache with corpus files. Only bytes that match the manifest's SHA-256 ever reach the disk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread

from meetsum_core.common.files import write_atomically
from meetsum_core.corpus import catalog, samples
from meetsum_core.corpus.catalog import Entry, RemoteFile
from meetsum_core.errors import MissingDataError

TIMEOUT = 3.0  # seconds of silence from one URL
_CONNECTIONS = 6
_MOST_NAMED = 24


class _FetchError(Exception):
    """Why a file did not arrive, in a few words."""


def ensure_meetings(
    entries: Iterable[Entry], progress: Callable[[str, int, int], None] | None = None
) -> None:
    """Returns once the meetings can be read from the data folder. `progress` counts bytes."""
    folder = catalog.data_folder()
    if catalog.own_data_folder():
        absent = [file for entry in entries if not entry.on_disk for file in _files(entry)]
        if absent:
            raise _missing(absent, f"MEETSUM_DATA is set, so nothing is downloaded into {folder}")
        return
    wanted = [file for entry in entries for file in _files(entry) if not _is_cached(file, folder)]
    if not wanted:
        return
    try:
        for file in wanted:
            (folder / file.path).unlink(missing_ok=True)
        _download(wanted, folder, progress or (lambda *_: None))
    except (_FetchError, OSError) as error:
        cause = f"{folder} cannot be written: {error.strerror}" if isinstance(error, OSError) else str(error)
        if absent := [file for file in wanted if not _is_cached(file, folder)]:  # others fill the cache too
            raise _missing(absent, f"the download failed: {cause}") from None


def _files(entry: Entry) -> list[RemoteFile]:
    return sorted(catalog.files_of(entry), key=lambda file: not file.path.endswith(".da"))


def _is_cached(file: RemoteFile, folder: Path) -> bool:
    try:
        return sha256((folder / file.path).read_bytes()).hexdigest() == file.sha256
    except OSError:
        return False


def _download(files: Sequence[RemoteFile], folder: Path, progress: Callable[[str, int, int], None]) -> None:
    done, total = 0, sum(file.size for file in files)
    progress(f"Downloading {_meeting(files[0])}", done, total)
    with closing(_Transfers(files)) as transfers:
        for file, data in transfers:
            write_atomically(folder / file.path, data)
            done += file.size
            progress(f"Downloading {_meeting(file)}", done, total)


class _Transfers:
    """Fetches on daemon threads, which neither Ctrl-C nor a hung name look-up has to wait for."""

    def __init__(self, files: Sequence[RemoteFile]) -> None:
        from pooch import HTTPDownloader

        self._get = HTTPDownloader(timeout=TIMEOUT)
        self._files = files
        self._closed = Event()
        self._news: SimpleQueue[tuple[RemoteFile, bytes] | _FetchError | None] = SimpleQueue()

    def __iter__(self) -> Iterator[tuple[RemoteFile, bytes]]:
        for first in range(_CONNECTIONS):
            Thread(target=self._work, args=(self._files[first::_CONNECTIONS],), daemon=True).start()
        for _ in self._files:
            news = None
            while news is None:  # a sign of life
                try:
                    news = self._news.get(timeout=2.5 * TIMEOUT)  # long enough to try the mirror
                except Empty:
                    news = _FetchError("the server stalled")
            if isinstance(news, _FetchError):
                raise news
            yield news

    def close(self) -> None:
        self._closed.set()

    def _work(self, files: Sequence[RemoteFile]) -> None:
        for file in files:
            if not self._closed.is_set():
                self._news.put(self._fetch(file))

    def _fetch(self, file: RemoteFile) -> tuple[RemoteFile, bytes] | _FetchError:
        for url in file.urls:
            received = _Buffer(file.size, lambda: self._news.put(None))
            try:
                self._get(url, received, None)
            except (OSError, ValueError) as error:
                status = getattr(getattr(error, "response", None), "status_code", None)
                cause = f"the server answered {status}" if status else "no connection, or it broke off"
                continue
            if sha256(received.getvalue()).hexdigest() == file.sha256:
                return file, received.getvalue()
            cause = "the server sent the wrong bytes"
        return _FetchError(cause)


class _Buffer(BytesIO):
    """Takes no more than the file's known size, whatever a server sends."""

    def __init__(self, size: int, on_write: Callable[[], None]) -> None:
        super().__init__()
        self._size, self._on_write = size, on_write

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        if self.tell() > self._size:
            raise ValueError("longer than the manifest says")
        self._on_write()
        return super().write(data)


def _meeting(file: RemoteFile) -> str:
    return Path(file.path).name.partition(".")[0]


def _missing(files: Sequence[RemoteFile], cause: str) -> MissingDataError:
    meetings = list(dict.fromkeys(map(_meeting, files)))
    groups: defaultdict[tuple[Path, str], list[RemoteFile]] = defaultdict(list)
    for file in files[:_MOST_NAMED]:
        groups[(catalog.data_folder() / file.path).parent, file.urls[0].rpartition("/")[0]].append(file)
    steps = [
        first.urls[0]
        + (f" (and from beside it {', '.join(Path(file.path).name for file in rest)})" if rest else "")
        + f" in {folder}"
        for (folder, _), (first, *rest) in groups.items()
    ]
    if len(files) > _MOST_NAMED:
        steps.append(
            f"{len(files) - _MOST_NAMED} more files that `meetsum-tui data list --format json` names"
        )
    who = f"{meetings[0]} is" if len(meetings) == 1 else f"{meetings[0]} and {len(meetings) - 1} more are"
    return MissingDataError(
        f"{who} missing ({cause}). Put {'; '.join(steps)}. "
        f"The samples work offline: {', '.join(samples.names())}."
    )
