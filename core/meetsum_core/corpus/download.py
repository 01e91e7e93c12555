"""Fills the cache with corpus files. Only bytes that match the manifest's SHA-256 ever reach the disk."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from queue import Empty, SimpleQueue
from textwrap import wrap

from meetsum_core.common.files import write_atomically
from meetsum_core.common.jobs import Job, Progress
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
    """Each file is fetched by a job, which neither Ctrl-C nor a hung name look-up has to wait for."""
    done, total = 0, sum(file.size for file in files)
    progress(f"Downloading {_meeting(files[0])}", done, total)
    signs_of_life: SimpleQueue[None] = SimpleQueue()
    running: dict[Job[bytes], RemoteFile] = {}
    waiting = list(files)
    while waiting or running:
        while waiting and len(running) < _CONNECTIONS:
            file = waiting.pop(0)
            running[Job(partial(_fetch, file), lambda: signs_of_life.put(None))] = file
        try:
            signs_of_life.get(timeout=TIMEOUT + _GRACE)
        except Empty:
            raise _FetchError(_CAUSES["TimeoutError"].format(seconds=TIMEOUT)) from None
        for job in [job for job in running if job.outcome.done()]:
            file = running.pop(job)
            write_atomically(folder / file.path, job.outcome.result())
            done += file.size
            progress(f"Downloading {_meeting(file)}", done, total)


def _fetch(file: RemoteFile, progress: Progress) -> bytes:
    import requests

    authorities = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("SSL_CERT_FILE") or True
    for url in file.urls:
        progress(url, 0, file.size)
        received = bytearray()
        try:
            with requests.get(url, stream=True, timeout=TIMEOUT, verify=authorities) as response:
                for chunk in response.iter_content(4096):
                    received += chunk
                    progress(url, len(received), file.size)
                    if len(received) > file.size:  # whatever a server sends
                        break
        except (OSError, ValueError) as error:
            proxy = requests.utils.select_proxy(url, requests.utils.get_environ_proxies(url))
            cause = _cause(error) + (f", through the proxy {_without_login(proxy)}" if proxy else "")
            continue
        if sha256(received).hexdigest() == file.sha256:
            return bytes(received)
        answer = "sent the wrong bytes" if response.ok else f"answered {response.status_code}"
        cause = f"the server {answer}"
    raise _FetchError(cause)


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
        beside = ", ".join(Path(other.path).name for other in rest)
        for line in wrap(beside, 78, initial_indent="- from beside it: ", break_on_hyphens=False):
            error.add_note(line)
    if others:
        error.add_note("`meetsum-tui data list --format json` names the other meetings' files.")
    error.add_note(f"The samples work offline: {', '.join(samples.names())}.")
    return error
