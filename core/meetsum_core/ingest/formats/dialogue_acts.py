"""The corpora's tab-separated form: id, start, end, speaker, role, tag, label, link count, text."""

import re

from meetsum_core.errors import InputError
from meetsum_core.ingest.assembly import from_rows
from meetsum_core.meeting import Meeting, Utterance

COLUMNS = 9
OPENING = re.compile(r"\s*\S+\t[\d.]*\t[\d.]*\t(?:[^\t\n]*\t){3}[+-]?1\t\d+\t")
# The text is tokenized, and marks what is not speech.
_MARKER = re.compile(r"\{(?:disfmarker|vocalsound|nonvocalsound|pause|comment|gap)\}|@reject@|@")
_SPELLED_OUT = re.compile(r"(?<=\b[A-Z])_|(?<=_[A-Z])_")  # AMI's T_V_
_HUMAN = (
    (r" ' (?=clock\b)", "'"),
    (r" (?=(?:'(?i:s|re|m|ll|ve|d)|n't)\b)", ""),
    (r" - ", "-"),
    (r'" ([^"\n]*?) "', r'"\1"'),
    (r" (?=[.,?!;:—]+(?:[\s\"]|$))", ""),
    (r"([,—])[,—]+", r"\1"),
    (r",(?=[.?!])", ""),
    (r"\n[.,?!;:— ]+", "\n"),
)
_LETTERS = re.compile(r"(?<![\w'])[A-Za-z]\.(?: [A-Za-z]\.)*")  # the recognizers' t. i.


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


def human_spelling(texts: list[str]) -> list[str]:
    """`we 're done .` becomes `we're done.`; a dash stands where a speaker broke off."""
    # One pass over the whole meeting is many times quicker than one for each dialogue act.
    text = "\n".join(["", *texts]).replace("{disfmarker}", "—")
    text = _without_markers(_SPELLED_OUT.sub("", text) if "_" in text else text)
    for pattern, replacement in _HUMAN:
        text = re.sub(pattern, replacement, text)
    return text.split("\n")[1:]


def asr_spelling(text: str) -> str:
    text = _without_markers(text.replace('"', "").replace("_", " "))
    return _LETTERS.sub(lambda letters: letters[0].replace(".", "").replace(" ", "").upper(), text)


def _without_markers(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in _MARKER.sub("", text).split("\n"))
