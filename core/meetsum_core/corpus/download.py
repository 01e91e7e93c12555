"""Fills the cache with corpus files. Only bytes that match the manifest's SHA-256 ever reach the disk."""

import os
import re
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from hashlib import sha256
from itertools import groupby, takewhile
from pathlib import Path
from queue import Empty, SimpleQueue
from textwrap import wrap
from threading import Event, Thread

from meetsum_core.common.files import write_atomically
from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog, samples
from meetsum_core.corpus.catalog import CorpusEntry, RemoteFile
from meetsum_core.errors import MissingDataError

TIMEOUT = 15.0  # seconds of silence from one URL
_GRACE = 3.0  # seconds more, after which a thread counts as hung
_CONNECTIONS = 6
_CAUSES = {  # by the name of an exception
    "SSLCertVerificationError": "the server's certificate is not trusted; "
    "for a private certificate authority, name its file in SSL_CERT_FILE",
    "TimeoutError": "no answer for {seconds:g} seconds",
    "gaierror": "no connection: the host's name cannot be looked up",
    "ConnectionRefusedError": "the connection was refused",
    "ConnectionResetError": "the connection broke off",
    "IncompleteRead": "the connection broke off",
}


class _FetchError(Exception):
    """Why a file did not arrive, in a few words."""


def ensure_meetings(entries: Iterable[CorpusEntry], progress: Progress | None = None) -> None:
    """Returns once the meetings can be read from the data folder. `progress` counts bytes."""
    folder = catalog.data_folder()
    if catalog.own_data_folder():
        absent = [file for entry in entries if not entry.on_disk for file in catalog.files_of(entry)]
        if absent:
            raise _missing(absent, f"MEETSUM_DATA is set, so nothing is downloaded into {folder}")
        return
    wanted = [file for entry in entries for file in catalog.files_of(entry) if not _is_cached(file, folder)]
    if not wanted:
        return
    try:
        for file in wanted:
            (folder / file.path).unlink(missing_ok=True)
        _download(wanted, folder, progress or (lambda *_: None))
    except (_FetchError, OSError) as error:
        cause = f"{folder} cannot be written: {error.strerror}" if isinstance(error, OSError) else str(error)
        if absent := [file for file in wanted if not _is_cached(file, folder)]:  # others fill the cache too
            raise _missing(absent, f"the download failed ({cause})") from None


def _is_cached(file: RemoteFile, folder: Path) -> bool:
    try:
        return sha256((folder / file.path).read_bytes()).hexdigest() == file.sha256
    except OSError:
        return False


def _download(files: Sequence[RemoteFile], folder: Path, progress: Progress) -> None:
    done, total = 0, sum(file.size for file in files)
    progress(f"Downloading {_meeting(files[0])}", done, total)
    with closing(_transfers(files)) as transfers:
        for file, data in transfers:
            write_atomically(folder / file.path, data)
            done += file.size
            progress(f"Downloading {_meeting(file)}", done, total)


def _transfers(files: Sequence[RemoteFile]) -> Generator[tuple[RemoteFile, bytes], None, None]:
    """Fetches on daemon threads, which neither Ctrl-C nor a hung name look-up has to wait for."""
    news: SimpleQueue[tuple[RemoteFile, bytes] | _FetchError | None] = SimpleQueue()  # None: a sign of life
    closed = Event()

    def work(share: Sequence[RemoteFile]) -> None:
        for file in takewhile(lambda _: not closed.is_set(), share):
            news.put(_fetch(file, lambda: news.put(None)))

    for first in range(_CONNECTIONS):
        Thread(target=work, args=(files[first::_CONNECTIONS],), daemon=True).start()
    try:
        for _ in files:
            while (arrived := news.get(timeout=TIMEOUT + _GRACE)) is None:
                pass
            if isinstance(arrived, _FetchError):
                raise arrived
            yield arrived
    except Empty:
        raise _FetchError(_CAUSES["TimeoutError"].format(seconds=TIMEOUT)) from None
    finally:
        closed.set()


def _fetch(file: RemoteFile, alive: Callable[[], None]) -> tuple[RemoteFile, bytes] | _FetchError:
    import requests

    authorities = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("SSL_CERT_FILE") or True
    for url in file.urls:
        alive()
        received = bytearray()
        try:
            with requests.get(url, stream=True, timeout=TIMEOUT, verify=authorities) as response:
                for chunk in response.iter_content(4096):
                    alive()
                    received += chunk
                    if len(received) > file.size:  # whatever a server sends
                        break
        except (OSError, ValueError) as error:
            proxy = requests.utils.select_proxy(url, requests.utils.get_environ_proxies(url))
            cause = _cause(error) + (f", through the proxy {_without_login(proxy)}" if proxy else "")
            continue
        if sha256(received).hexdigest() == file.sha256:
            return file, bytes(received)
        cause = (
            "the server sent the wrong bytes"
            if response.ok
            else f"the server answered {response.status_code}"
        )
    return _FetchError(cause)


def _cause(error: BaseException) -> str:
    """The innermost exception knows best."""
    chain = [error]
    while inner := chain[-1].__cause__ or chain[-1].__context__:
        chain.append(inner)
    kinds = (kind.__name__ for each in reversed(chain) for kind in type(each).__mro__)
    known = filter(None, map(_CAUSES.get, kinds))
    return next(known, "").format(seconds=TIMEOUT) or _without_login(str(chain[-1]))


def _without_login(text: str) -> str:
    return re.sub(r"(^|(?<=//))[^/\s]*@", "", text)


def _meeting(file: RemoteFile) -> str:
    return Path(file.path).name.partition(".")[0]


def _missing(files: Sequence[RemoteFile], cause: str) -> MissingDataError:
    """Its notes list the first meeting's files."""
    first, *others = dict.fromkeys(map(_meeting, files))
    who = f"{first} and {len(others)} more are" if others else f"{first} is"
    error = MissingDataError(f"{who} missing: {cause}")
    own = (file for file in files if _meeting(file) == first)
    by_folder = sorted(own, key=lambda file: (file.path.startswith("qmsum/"), not file.path.endswith(".da")))
    for folder, (file, *rest) in groupby(by_folder, key=lambda file: Path(file.path).parent):
        error.add_note(f"Into {catalog.data_folder() / folder}, put")
        error.add_note(f"- {file.urls[0]}")
        if rest:
            for line in wrap(
                f"- from beside it: {', '.join(Path(other.path).name for other in rest)}",
                78,
                break_on_hyphens=False,
            ):
                error.add_note(line)
    if others:
        error.add_note("`meetsum-tui data list --format json` names the other meetings' files.")
    error.add_note(f"The samples work offline: {', '.join(samples.names())}.")
    return error
