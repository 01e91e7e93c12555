"""The files that edits are kept in, one a meeting. docs/edits.md describes the format."""

import json
import os
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from meetsum_core.common.files import write_atomically
from meetsum_core.store.edits import identity

VERSION = 1
_FILE_NAME = re.compile(rf"([0-9a-f]{{{2 * identity.SKETCH_LENGTH}}})-\d+\.json")


@dataclass(frozen=True)
class Edit:
    """A change with the line that it is tied to. For a rename, that is one of the speaker's lines."""

    action: str  # pin, drop or rename
    text: str
    start: float | None
    speaker: str | None
    id: str
    word: int | None  # the line's place in the record's trace; None where it has none
    name: str | None = None
    about: str | None = None  # the question whose answer a line was pinned to

    def __post_init__(self) -> None:
        if not (
            self.action in ("pin", "drop", "rename")
            and isinstance(self.text, str)
            and isinstance(self.start, int | float | None)
            and isinstance(self.speaker, str | None)
            and isinstance(self.word, int | None)
            and isinstance(self.about, str | None)
            and (self.action != "rename" or (isinstance(self.name, str) and self.speaker is not None))
        ):
            raise ValueError("not an edit")


@dataclass(frozen=True)
class Record:
    path: Path
    trace: bytes
    edits: tuple[Edit, ...]


class _NewerError(Exception):
    pass


def default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("meetsum-tui", appauthor=False) / "edits"


def sketches(folder: Path) -> dict[Path, bytes]:
    """Each file's name says which meeting it may be about, so even a damaged one reaches its owner."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return {folder / name: bytes.fromhex(match[1]) for name in names if (match := _FILE_NAME.fullmatch(name))}


def find(folder: Path, trace: bytes) -> tuple[Record, list[str]]:
    """A meeting's record, empty and under a free name if it has none, and a notice for each unusable file."""
    sketch, files = identity.sketch(trace), sketches(folder)
    records, notices = [], []
    for path in (path for path, other in files.items() if identity.resemble(sketch, other)):
        try:
            records.append(_read(path))
        except FileNotFoundError:
            continue
        except _NewerError:
            notices.append(f"Edits saved by a newer meetsum-tui are kept but not applied: {path}")
        except OSError as error:
            notices.append(f"Saved edits cannot be read ({error.strerror}) and are left as they are: {path}")
        except (ValueError, LookupError, TypeError, RecursionError):
            notices.append(f"A damaged file of edits is kept but not applied: {path}")
    records.sort(key=lambda record: record.trace != trace)
    free = next(path for n in count(1) if (path := folder / f"{sketch.hex()}-{n}.json") not in files)
    own = (record for record in records if identity.same_meeting(record.trace, trace))
    return next(own, Record(free, trace, ())), notices


def write(record: Record, meeting_name: str) -> None:
    if not record.edits:
        record.path.unlink(missing_ok=True)
        return
    document = {
        "version": VERSION,
        "meeting": meeting_name,
        "edits": [asdict(edit) for edit in record.edits],
        "trace": b64encode(record.trace).decode(),
    }
    write_atomically(record.path, json.dumps(document, indent=1).encode(), mode=0o600)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / ".lock", timeout=5, mode=0o600):
        yield


def _read(path: Path) -> Record:
    document = json.loads(path.read_bytes())
    if document["version"] > VERSION:
        raise _NewerError
    edits = tuple(Edit(**fields) for fields in document["edits"])
    return Record(path, b64decode(document["trace"], validate=True), edits)
