"""The kinds of edit, and their files, one a meeting. The names are the format's: see docs/edits.md."""

import datetime
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import ClassVar, Literal
from zlib import crc32

import msgspec
from msgspec.structs import asdict
from platformdirs import user_data_path

from meetsum_core.common.files import write_atomically
from meetsum_core.settings import ItemChange, TopicChange
from meetsum_core.store.edits import identity

VERSION = 2
_NAMES_A_PLACE = 100
_FILE_NAME = re.compile(rf"([0-9a-f]{{{2 * identity.SKETCH_LENGTH}}})-(\d+)\.json")


class _Edit(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    slot: ClassVar[str]  # a line, or a speaker, has at most one edit in each


class Pin(_Edit, frozen=True, tag="pin"):
    slot = "summary"
    about: str | None = None  # the question whose answer the line joins too


class Drop(_Edit, frozen=True, tag="drop"):
    slot = "summary"


class Rename(_Edit, frozen=True, tag="rename"):
    """Of the line's speaker. Speakers with one name are one person."""

    slot = "name"
    name: str


class Reassign(_Edit, frozen=True, tag="reassign"):
    slot = "speaker"
    name: str


class ItemEdit(_Edit, frozen=True, tag="item"):
    slot = "item"
    change: ItemChange


class TopicEdit(_Edit, frozen=True, tag="topic"):
    slot = "topic"
    change: TopicChange


Edit = Pin | Drop | Rename | Reassign | ItemEdit | TopicEdit


class Anchor(msgspec.Struct, frozen=True):
    text: str
    start: float | None
    speaker: str | None
    id: str
    word: int | None  # the line's place in the record's trace; None where it has none


class AnchoredEdit(msgspec.Struct, frozen=True):
    edit: Edit
    line: Anchor


class Record(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    meeting: str
    path: str | None = None
    date: datetime.date | None = None
    edits: tuple[AnchoredEdit, ...] = ()
    trace: bytes

    @property
    def place(self) -> int:
        return crc32((self.path or self.meeting).encode())

    def is_of_same_file(self, other: "Record") -> bool:
        """Zoom gives every meeting one file name, so a name counts only where no path is known."""
        return self.path == other.path if self.path and other.path else self.meeting == other.meeting


class _EditOfVersion1(Anchor, frozen=True):
    action: Literal["pin", "drop", "rename"]
    name: str | None = None
    about: str | None = None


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


def records_near(folder: Path, readings: Sequence[Record]) -> tuple[dict[Path, Record], list[str]]:
    """Those that may be of the meeting that is read so, and a notice for each that cannot be used."""
    sketches = [sketch for reading in readings for sketch in identity.sketches_of_openings(reading.trace)]
    names, places = listing(folder), {reading.place for reading in readings}
    records, notices = {}, []
    near = identity.resemble(sketches, [bytes.fromhex(name[1]) for name in names])
    for name, alike in zip(names, near, strict=True):
        if not (alike or int(name[2]) // _NAMES_A_PLACE in places):
            continue
        path = folder / name[0]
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
    sketch, numbers = identity.sketch(record.trace).hex(), count(record.place * _NAMES_A_PLACE)
    return next(path for n in numbers if not os.path.lexists(path := folder / f"{sketch}-{n}.json"))


def write(path: Path, record: Record) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(record), indent=1), mode=0o600)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock  # it loads asyncio, and reading needs no lock

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / ".lock", timeout=5, mode=0o600):
        yield


def _decode(data: bytes) -> Record | None:
    """None for a version that is yet to come."""
    fields = msgspec.json.decode(data, type=dict[str, object])
    version = msgspec.convert(fields.get("version"), int)
    if version == 1:
        fields["edits"] = [
            {"edit": {"kind": old.action, "name": old.name or "", "about": old.about}, "line": asdict(old)}
            for old in msgspec.convert(fields.get("edits"), list[_EditOfVersion1])
        ]
    return None if version > VERSION else msgspec.convert(fields, Record)
