"""The corpora's tab-separated form: id, start, end, speaker, role, tag, label, link count, text."""

import re

from meetsum_core.errors import InputError
from meetsum_core.ingest.assembly import from_rows
from meetsum_core.ingest.formats.da_spelling import human_spelling
from meetsum_core.meeting import Meeting, Utterance

COLUMNS = 9
OPENING = re.compile(r"\s*\S+\t[\d.]*\t[\d.]*\t(?:[^\t\n]*\t){3}[+-]?1\t\d+\t")


def parse_rows(text: str, name: str) -> list[list[str]]:
    """The lines in the file's own order, which is nearly that of time."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            row = line.split("\t", COLUMNS - 1)
            if len(row) < COLUMNS - 1:
                problem = f"a dialogue act needs {COLUMNS} tab-separated columns"
                raise InputError(f"{name}, line {number}: {problem}")
            rows.append(row if len(row) == COLUMNS else [*row, ""])
    return rows


def parse_meeting(text: str, name: str) -> Meeting:
    rows = parse_rows(text, name)
    texts = human_spelling([row[-1] for row in rows])
    if not any(texts):
        raise InputError(f"{name} holds no speech")
    utterances = [
        Utterance(row[0], said, row[3] or None, _seconds(row[1], row, name), _seconds(row[2], row, name))
        for row, said in zip(rows, texts, strict=True)
    ]
    if all(utterance.start is not None for utterance in utterances):
        utterances.sort(key=lambda utterance: utterance.start or 0.0)
    return from_rows(name, utterances)


def _seconds(cell: str, row: list[str], name: str) -> float | None:
    if cell and not cell.replace(".", "", 1).isdecimal():
        raise InputError(f"{name}: {cell!r} in dialogue act {row[0]} is not a time in seconds")
    return float(cell) if cell else None
