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
    return Glossary(tuple((name, form) for name, *heard in _entries(folder, given) for form in heard))


def glossary_names(folder: Path, given: Path | None = None) -> tuple[str, ...]:
    """Also those that stand alone on a line."""
    return tuple(dict.fromkeys(name for name, *_ in _entries(folder, given)))


def _entries(folder: Path, given: Path | None) -> list[list[str]]:
    files = [*filter(None, [given]), *glossary_files(folder)]
    texts = (read_text(path) for path in files if not path.is_file() or path.stat().st_size)
    return [forms for text in texts for forms in map(_forms, text.splitlines()) if forms]


def series_folder(folder: Path) -> Path:
    """Where a new glossary belongs: above a folder that is named for the day of one call, as Zoom's are."""
    folder = folder.resolve()
    return folder.parent if find_date(folder.name) else folder


def add_entry(path: Path, line: str) -> None:
    if len(_forms(line)) < 2:
        raise InputError("Type the right name, a colon, and what was heard: Erigon: Aragon, Eragon")
    before = read_text(path).splitlines() if path.is_file() and path.stat().st_size else []
    try:
        write_atomically(path.resolve(), "\n".join([*before, one_line(line), ""]).encode())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def _forms(line: str) -> list[str]:
    """The right name and then what was heard for it; nothing for a line that is no entry."""
    if not (entry := _ENTRY.fullmatch(one_line(line))):
        return []
    forms = [form.strip(' "“”') for form in (entry[1], *re.split("[,;，、]", entry[2] or ""))]
    is_entry = forms[0] and all(len(form.split()) <= _LONGEST for form in forms)
    return list(filter(None, forms)) if is_entry else []
