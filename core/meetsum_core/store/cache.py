"""Results that are slow to compute and safe to lose. Only the user can read them."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from zlib import crc32

from meetsum_core.common.files import cache_folder, write_atomically


def digest(*parts: str | bytes) -> str:
    """A key for some content."""
    encoded = (part if isinstance(part, bytes) else part.encode(errors="replace") for part in parts)
    return blake2b(b"".join(len(part).to_bytes(8) + part for part in encoded), digest_size=16).hexdigest()


def file_state(path: str | Path) -> str:
    """Changes when the file does, and is empty where there is none."""
    try:
        state = os.stat(path)  # noqa: PTH116, since for thousands of files pathlib takes several times as long
    except (OSError, ValueError):
        return ""
    return f"{state.st_size} {state.st_mtime_ns} {state.st_ctime_ns} {state.st_ino}"


@dataclass(frozen=True)
class Cache:
    """An entry is found by its key alone; its meeting's name is noted only so that it can be forgotten."""

    kind: str
    most_bytes: int  # beyond this, the entries that were used longest ago go

    @property
    def folder(self) -> Path:
        return _root() / self.kind

    def get(self, key: str, meeting: str) -> bytes | None:
        """None also for an entry that is damaged or cannot be read."""
        own = self._path(key, meeting)
        with suppress(OSError, StopIteration):
            path = own if own.is_file() else next(self.folder.glob(f"{key}.*"))
            stored = path.read_bytes()
            if stored[:4] == _checksum(data := stored[4:]):
                with suppress(OSError):
                    os.utime(own) if path == own else self.put(key, meeting, data)
                return data
        return None

    def put(self, key: str, meeting: str, data: bytes) -> None:
        """Does nothing where the disk is full or read-only."""
        with suppress(OSError):
            _root().mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(self._path(key, meeting), _checksum(data) + data, 0o600)
            room = self.most_bytes
            for entry in sorted(os.scandir(self.folder), key=lambda entry: -entry.stat().st_mtime):
                if (room := room - entry.stat().st_size) < 0:
                    Path(entry).unlink()

    def _path(self, key: str, meeting: str) -> Path:
        return self.folder / f"{key}.{digest(meeting)}"


def forget(meeting: str) -> None:
    """Every kind of entry for the meetings of this name, and for their copies under other names."""
    for entry in list(_root().glob(f"*/*.{digest(meeting)}")):
        for copy in entry.parent.glob(f"{entry.stem}.*"):
            copy.unlink(missing_ok=True)


def forget_all() -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(_root())


def _root() -> Path:
    return cache_folder() / "results"


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(4)
