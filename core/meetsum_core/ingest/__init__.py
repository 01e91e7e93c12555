"""Opens a transcript in any format that is known. The content decides which, never the extension."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.agenda import place_agenda
from meetsum_core.ingest.dates import find_date
from meetsum_core.ingest.decoding import decode, load
from meetsum_core.ingest.formats import parse
from meetsum_core.ingest.word import ZIP, word_text
from meetsum_core.meeting import Chapter, Meeting

SUFFIXES = frozenset(
    ".vtt .srt .sbv .txt .md .docx .csv .tsv .json .jsonl .json3 .stm .ctm .nbest .da".split()
)
_ZOOM_FOLDER = re.compile(r"\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d")


def read_file(path: Path, encoding: str | None = None) -> Meeting:
    """The file as it is; `open_source` also repairs it."""
    with naming(str(path)):
        data = load(path)
    meeting = read_bytes(data, path.name, encoding)
    return replace(meeting, date=meeting.date or date_of(path))


def date_of(path: Path) -> datetime.date | None:
    folder = _ZOOM_FOLDER.match(path.absolute().parent.name)
    return find_date(path.name) or (find_date(folder[0]) if folder else None)


def read_bytes(data: bytes, name: str, encoding: str | None = None) -> Meeting:
    with naming(name):
        limits.check(len(data), limits.MAX_BYTES, "bytes")
        is_word = data.startswith(ZIP)
        text, notices, encoding = (word_text(data), (), "utf-8") if is_word else decode(data, encoding)
        meeting = parse(text, one_line(name))
    date = meeting.date or find_date(name)
    return replace(meeting, date=date, notices=(*notices, *meeting.notices), encoding=encoding)


def read_agenda(path: Path, meeting: Meeting) -> tuple[Chapter, ...]:
    text = read_text(path)
    with naming(str(path)):
        return place_agenda(text.split("\n"), meeting)


def read_text(path: Path) -> str:
    """Any text file of the user's, with \\n for line ends and no control characters but tabs."""
    with naming(str(path)):
        return decode(load(path))[0]


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Readers say what is wrong ("line 3 has no times"); this puts the file's name first."""
    try:
        yield
    except InputError as error:
        name, problem = one_line(name), str(error)
        if not problem.startswith((f"{name}:", f"{name},", f"{name} ")):
            problem = f"{name}, {problem}" if problem.startswith("line ") else f"{name} {problem}"
        raise InputError(problem) from None
