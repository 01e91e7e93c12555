"""The files that edits are kept in, one a meeting. docs/edits.md describes the format."""

import datetime
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal
from zlib import crc32

import msgspec
from platformdirs import user_data_path

from meetsum_core.common.files import write_atomically
from meetsum_core.store.edits import identity
from meetsum_core.store.edits.kinds import Anchor, AnchoredEdit, Drop, Pin, Rename

VERSION = 2
_NAMES_A_PLACE = 100
_FILE_NAME = re.compile(rf"([0-9a-f]{{{2 * identity.SKETCH_LENGTH}}})-(\d+)\.json")


class Record(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    meeting: str
    path: str | None = None
    date: datetime.date | None = None
    edits: tuple[AnchoredEdit, ...] = ()
    trace: bytes


class _Versioned(msgspec.Struct):
    version: int


class _EditOfVersion1(Anchor, frozen=True):
    action: Literal["pin", "drop", "rename"]
    name: str | None = None
    about: str | None = None

    def migrated(self) -> AnchoredEdit:
        edit = Pin(self.about) if self.action == "pin" else Rename(self.name or "")
        line = Anchor(self.text, self.start, self.speaker, self.id, self.word)
        return AnchoredEdit(Drop() if self.action == "drop" else edit, line)


class _RecordOfVersion1(msgspec.Struct):
    meeting: str
    edits: tuple[_EditOfVersion1, ...]
    trace: bytes


def default_folder() -> Path:
    return user_data_path("meetsum-tui", appauthor=False) / "edits"


def listing(folder: Path) -> list[re.Match[str]]:
    """Each file's name says which meeting it may be about, so even a damaged one reaches its owner."""
    try:
        return list(filter(None, map(_FILE_NAME.fullmatch, sorted(os.listdir(folder)))))  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return []


def has_version_1(folder: Path) -> bool:
    """Those files are numbered from 1, and not by their place."""
    return any(int(name[2]) < _NAMES_A_PLACE for name in listing(folder))


def records_near(
    folder: Path, wanted: Record, traces: Iterable[bytes]
) -> tuple[dict[Path, Record], list[str]]:
    """Those that may be of the same meeting, and a notice for each such file that cannot be used."""
    sketches = [sketch for trace in traces for sketch in identity.sketches_of_openings(trace)]
    records, notices = {}, []
    for name in listing(folder):
        path, sketch = folder / name[0], bytes.fromhex(name[1])
        alike = any(identity.resemble(own, sketch) for own in sketches)
        if not (alike or int(name[2]) // _NAMES_A_PLACE == _place(wanted)):
            continue
        try:
            if record := _decode(path.read_bytes()):
                records[path] = record
            elif alike:
                notices.append(f"Edits saved by a newer meetsum-tui are kept but not applied: {path}")
        except FileNotFoundError:
            continue
        except OSError as error:
            notices.append(f"Saved edits cannot be read ({error.strerror}) and are left as they are: {path}")
        except (ValueError, msgspec.DecodeError, RecursionError):
            notices += [f"A damaged file of edits is kept but not applied: {path}"] * alike
    return records, notices


def free_path(folder: Path, record: Record) -> Path:
    sketch, numbers = identity.sketch(record.trace).hex(), count(_place(record) * _NAMES_A_PLACE)
    return next(path for n in numbers if not os.path.lexists(path := folder / f"{sketch}-{n}.json"))


def write(path: Path, record: Record) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(record), indent=1), mode=0o600)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock  # it loads asyncio, and reading needs no lock

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / ".lock", timeout=5, mode=0o600):
        yield


def _place(record: Record) -> int:
    return crc32((record.path or record.meeting).encode())


def _decode(data: bytes) -> Record | None:
    """None for a version that is yet to come."""
    version = msgspec.json.decode(data, type=_Versioned).version
    if version != 1:
        return None if version > VERSION else msgspec.json.decode(data, type=Record)
    old = msgspec.json.decode(data, type=_RecordOfVersion1)
    return Record(meeting=old.meeting, edits=tuple(edit.migrated() for edit in old.edits), trace=old.trace)
