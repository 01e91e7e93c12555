"""Finding the transcripts in a folder, and writing files so that no crash or full disk leaves half of one."""

import os
import re
from pathlib import Path

# Hidden files, Word's lock files, a project's own documents, and what the commands write for a folder.
_NOT_A_TRANSCRIPT = re.compile(
    r"\.|~\$|(readme|license|changelog)\.\w+$|.*\.(summary|minutes|keywords)\.\w+$", re.IGNORECASE
)


def transcripts_in(folder: Path) -> list[Path]:
    """The files directly in a folder whose names promise a transcript, in the order of their names."""
    from meetsum_core.ingest import SUFFIXES

    named = (path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    # Unlike Path.is_file, isfile answers False for a link that cannot be followed.
    found = filter(os.path.isfile, (path for path in named if not _NOT_A_TRANSCRIPT.match(path.name)))
    return sorted(found, key=lambda path: (path.name.casefold(), path.name))


def write_atomically(path: Path, data: bytes, mode: int = 0o666, *, replace: bool = True) -> None:
    """Without `replace`, raises FileExistsError if the path is taken, even by a file made meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            try:
                return path.hardlink_to(partial)
            except OSError:  # the name is taken, or the file system has no links
                path.touch(exist_ok=False)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
