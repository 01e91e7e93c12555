"""Writes an export without harm to any other file."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from meetsum_core.common.files import write_atomically
from meetsum_core.errors import InputError


class ExistsError(InputError):
    """The file could be replaced, if the user agrees."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} exists already; give --force to replace it, or choose another name")


def save(text: str | bytes, path: Path, *, force: bool = False, protect: Iterable[Path | None] = ()) -> None:
    """Saves as UTF-8, whole or not at all. `protect` names the files being read, which `force` spares too."""
    existing = check_target(path, force=force, protect=protect)
    data = text.encode() if isinstance(text, str) else text
    try:
        if existing is None or stat.S_ISREG(existing.st_mode):
            mode = stat.S_IMODE(existing.st_mode) if existing else 0o666
            write_atomically(path.resolve(), data, mode, replace=force)
        else:  # a pipe or a device is written to, never replaced
            path.write_bytes(data)
    except OSError as error:
        if isinstance(error, FileExistsError) and path.is_file():
            raise ExistsError(path) from None
        raise _unwritable(path, error) from None


def check_target(path: Path, *, force: bool, protect: Iterable[Path | None]) -> os.stat_result | None:
    """Raises what `save` would, before the work is done. Returns what lies at the path."""
    try:
        # `save` resolves absent/../call.vtt to a file, although the system finds none there.
        existing = (path if path.exists() else path.resolve()).stat()
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RuntimeError) as error:
        raise _unwritable(path, error) from None
    if stat.S_ISDIR(existing.st_mode):
        raise InputError(f"{path} is a folder; name a file in it")
    if stat.S_ISREG(existing.st_mode):
        if any(read and os.path.exists(read) and os.path.samestat(existing, read.stat()) for read in protect):  # noqa: PTH110
            raise InputError(f"{path} is being read and is never written to; choose another name")
        if not force:
            raise ExistsError(path)
    return existing


def _unwritable(path: Path, error: Exception) -> InputError:
    return InputError(f"{path} cannot be written: {getattr(error, 'strerror', None) or error}")
