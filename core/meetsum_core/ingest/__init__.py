"""Opens a transcript in any format that is known. The content decides which, never the extension."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest.decoding import decode, load
from meetsum_core.meeting import Meeting

SUFFIXES = frozenset(
    {
        ".vtt",
        ".srt",
        ".sbv",
        ".txt",
        ".md",
        ".docx",
        ".csv",
        ".tsv",
        ".json",
        ".jsonl",
        ".stm",
        ".ctm",
        ".nbest",
        ".da",
    }
)


def read_file(path: Path) -> Meeting:
    with naming(str(path)):
        data = load(path)
    return read_bytes(data, path.name)


def read_bytes(data: bytes, name: str) -> Meeting:
    from meetsum_core.ingest.formats.table import parse

    with naming(name):
        return parse(data, one_line(name))


def read_text(path: Path) -> str:
    """Any text file of the user's, with \\n for line ends and no control characters but tabs."""
    with naming(str(path)):
        return decode(load(path))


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
