"""Finds, reads and adds to glossary files."""

import os
import re
from pathlib import Path

from meetsum_core.common.files import write_atomically
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import read_text
from meetsum_core.ingest.dates import find_date
from meetsum_core.text.glossary import Glossary

NAME = "glossary.txt"
_ENTRY = re.compile(r"([^#:：][^:：]*)(?:[:：](.*))?")
_LONGEST = 4  # words; a glossary.txt of definitions is not meant for this


def glossary_files(folder: Path) -> list[Path]:
    """In the folder and above it, the nearest first."""
    above = (parent / NAME for parent in (folder.absolute() / NAME).resolve().parents)
    return [path for path in above if os.path.isfile(path) and os.access(path, os.R_OK)]  # noqa: PTH113


def glossary_for(folder: Path, given: Path | None = None) -> Glossary:
    """Where two files disagree, the given or the nearer one holds."""
    return Glossary(tuple(pair for line in _lines(folder, given) for pair in _pairs(line)))


def glossary_names(folder: Path, given: Path | None = None) -> tuple[str, ...]:
    """Also those that stand alone on a line."""
    return tuple(dict.fromkeys(name for line in _lines(folder, given) for name in _forms(line)[:1]))


def _lines(folder: Path, given: Path | None) -> list[str]:
    files = [*filter(None, [given]), *glossary_files(folder)]
    texts = (read_text(path) for path in files if not path.is_file() or path.stat().st_size)
    return [line for text in texts for line in text.splitlines()]


def series_folder(folder: Path) -> Path:
    """Where a new glossary belongs: above a folder that is named for the day of one call, as Zoom's are."""
    folder = folder.resolve()
    return folder.parent if find_date(folder.name) else folder


def add_entry(path: Path, line: str) -> None:
    if not _pairs(line):
        raise InputError("Type the right name, a colon, and what was heard: Erigon: Aragon, Eragon")
    before = read_text(path).splitlines() if path.is_file() and path.stat().st_size else []
    try:
        write_atomically(path.resolve(), "\n".join([*before, one_line(line), ""]).encode())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def _pairs(line: str) -> list[tuple[str, str]]:
    forms = _forms(line)
    return [(forms[0], form) for form in forms[1:] if form]


def _forms(line: str) -> list[str]:
    entry = _ENTRY.fullmatch(one_line(line))
    forms = (
        [form.strip(' "“”') for form in (entry[1], *re.split("[,;，、]", entry[2] or ""))] if entry else []
    )
    if not (forms and forms[0]) or any(len(form.split()) > _LONGEST for form in forms):
        return []
    return forms
