"""Where files are cached, and writing them so that no crash or full disk leaves half of one."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return user_cache_path("meetsum-tui", appauthor=False)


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
