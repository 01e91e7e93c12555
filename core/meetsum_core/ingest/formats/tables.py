"""CSV, TSV and Markdown tables, with a row for each turn or utterance."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from meetsum_core.common.clock import parse_time
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.assembly import assemble, from_rows
from meetsum_core.ingest.dates import elapsed
from meetsum_core.ingest.formats import names
from meetsum_core.ingest.formats.columns import find_columns, guess_columns, in_milliseconds, unit_of
from meetsum_core.ingest.segments import Segment, damaged, split_pieces, words_of
from meetsum_core.meeting import Hypothesis, Meeting, Utterance

_DELIMITERS = "\t,;|"
_MISSING = frozenset(["", *r"na n/a #n/a <na> nan null none - -- – — ? \n".split()])
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")  # keeps a spreadsheet from taking text for a formula
_NO_SPEECH = "is a table with no column of speech. Name that column “text”."
_EARLY = 30  # lines in which the header must come


class Layout(NamedTuple):
    delimiter: str
    first_line: int
    header: list[str]  # blank cells for a table without one
    columns: dict[str, int]


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]


def find_layout(lines: Sequence[str]) -> Layout | None:
    early = list(islice(((at, line) for at, line in enumerate(lines) if line.strip()), _EARLY))
    for at, line in early:
        if line[0] == "|" and 2 * sum(x[:1] == "|" for x in lines[at:]) < sum(map(bool, lines[at:])):
            continue  # a note-taker's table, above the speech
        is_first = at == early[0][0]
        for delimiter in _DELIMITERS if len(line) < 5000 else "":
            header = _cells(line, delimiter)
            columns = find_columns(header)
            if "text" in columns and (len(columns) > 1 or (is_first and line.strip('" ').lower() == "text")):
                return Layout(delimiter, at + 1, header, columns)
            if is_first and not re.search(r"\d", line):  # a header in other words
                rows = [_cells(line, delimiter) for _, line in early[1:]]
                guessed = guess_columns(rows)
                are_speech = (len(split_pieces(row[-1])) > 1 for row in rows)
                is_named_otherwise = guessed.get("text") in columns.values()
                if guessed and len(header) == len(rows[0]) and any(are_speech) and not is_named_otherwise:
                    return Layout(delimiter, at + 1, header, guessed)
            if is_first and "start" in columns and columns.keys() & {"speaker", "end"}:
                raise InputError(_NO_SPEECH)
    for delimiter in _DELIMITERS:
        rows = [_cells(line, delimiter) for _, line in early]
        if columns := guess_columns(rows):
            return Layout(delimiter, 0, [""] * len(rows[0]), columns)
        # Prose puts a space after its commas.
        is_grid = len(rows) > 2 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if is_grid and not any(line.partition(delimiter)[2].startswith(" ") for _, line in early):
            are_names = (names.looks_like_name(row[0]) and not re.search(r"[:\d_]", row[0]) for row in rows)
            if len(rows[0]) == 2 and all(are_names):
                return Layout(delimiter, 0, ["", ""], {"speaker": 0, "text": 1})
            if len(rows[0]) > 2 and all(re.fullmatch(r"[^\d:]{0,30}", cell) for cell in rows[0]):
                raise InputError(_NO_SPEECH)
    return None


def read(lines: Sequence[str], name: str) -> Meeting:
    layout = find_layout(lines)
    assert layout is not None
    rows = list(_rows(lines, layout))
    texts = [row.cells["text"] for row in rows]
    if len(texts) > 1 and all(map(str.isdecimal, texts)):  # a column named "line" or "words" that counts them
        raise InputError(_NO_SPEECH)
    starts, ends = _times(rows, layout)
    speakers, recordings = ([_given(row, field) for row in rows] for field in ("speaker", "recording"))
    scores = [_confidence(row) for row in rows]
    recognized = any(score is not None for score in scores)
    ids = [row.cells.get("id", "") for row in rows]
    if not any(ids) or ids == list(map(str, range(len(rows)))):  # which only number a recognizer's segments
        segments = (
            Segment(words_of(*said), recording=recording, score=score)
            for *said, recording, score in zip(texts, speakers, starts, ends, recordings, scores, strict=True)
        )
        return assemble(segments, name, recognized=recognized)

    ranks = {recording: rank for rank, recording in enumerate(dict.fromkeys(recordings))}
    order = sorted(range(len(rows)), key=lambda at: ranks[recordings[at]])
    kept = recordings if len(ranks) > 1 else [None] * len(rows)
    in_file_order = list(map(Utterance, ids, texts, speakers, starts, ends, kept))
    lists = [(Hypothesis(texts[at], scores[at]),) if texts[at] else () for at in order]
    return from_rows(name, [in_file_order[at] for at in order], lists if recognized else ())


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line[:5000]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _records(lines: Sequence[str], layout: Layout) -> Iterator[tuple[int, list[str]]]:
    body = lines[layout.first_line :]
    bare = layout.delimiter in "\t|" and _quotes_are_speech(body, layout)
    escapes = not bare and any(re.search(r'\\"[^\W\d]', line) for line in body)  # as whisper.cpp does
    csv.field_size_limit(limits.MAX_BYTES)
    reader = csv.reader(
        ((line.replace('\\"', '""') if escapes else line).rstrip(" ") + "\n" for line in body),
        delimiter=layout.delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
    )
    line = layout.first_line + 1
    try:
        for cells in reader:
            yield line, cells
            line = layout.first_line + reader.line_num + 1
    except csv.Error:
        problem = "has a quotation mark that is not closed where its cell ends"
        raise damaged(line, problem, lines[line - 1]) from None


def _quotes_are_speech(lines: Sequence[str], layout: Layout) -> bool:
    """Most programs that write tabs quote nothing, so a cell may start with a speaker's quotation mark."""
    rows = [line.rstrip(" ").split(layout.delimiter) for line in lines if line.strip()]
    for row, after in zip(rows, [*rows[1:], layout.header], strict=False):
        for inside in (cell[1:].replace('""', "") for cell in row if cell.startswith('"')):
            never_closes = '"' not in inside and len(row) == len(after) == len(layout.header)
            if never_closes or '"' in inside.rstrip()[:-1]:
                return True
    return False


def _rows(lines: Sequence[str], layout: Layout) -> Iterator[_Row]:
    text_column = layout.columns["text"]
    width = max(at for at, title in enumerate(layout.header) if title or at in layout.columns.values()) + 1
    records = [
        (line, cells)
        for line, cells in _records(lines, layout)
        if "".join(cells).strip(" \t-:") and [cell.strip() for cell in cells] != layout.header
    ]
    if len(records) > 2 and all("".join(cells[width:]).strip() for _, cells in records):
        width = len(layout.header)  # untitled columns: speech spills over at a comma only in some rows
    for line, cells in records:
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if len(cells) > width and text_column == width - 1:  # speech typed without quotes around its commas
            count, mark = len(cells) - text_column, layout.delimiter
            cells[text_column:] = [mark.join(lines[line - 1].rstrip(mark + " ").split(mark)[-count:])]
        if len(cells) > width or len(cells) <= text_column:
            raise damaged(line, f"has {len(cells)} cells where the table has {width}", lines[line - 1])
        cells += [""] * (width - len(cells))
        found = {field: _FORMULA_GUARD.sub("", one_line(cells[at])) for field, at in layout.columns.items()}
        if found["text"] or found.get("id", "").lower() not in ("", "total"):
            yield _Row(line, found)


def _given(row: _Row, field: str) -> str | None:
    cell = row.cells.get(field, "")
    is_name = field == "speaker" and cell in ("Na", "Nan")
    return cell if is_name or cell.lower() not in _MISSING else None


def _times(rows: Sequence[_Row], layout: Layout) -> tuple[list[float | None], list[float | None]]:
    stamps = [_given(row, field) for row in rows for field in ("start", "end")]
    for at in range(0, len(stamps), 2):
        if span := re.fullmatch(r"([\d.]*:[\d:.,]+) ?(?:--?>|[-–]) ?([\d:.,]+)", (stamps[at] or "")[:60]):
            stamps[at : at + 2] = span.groups()
    times = elapsed(stamps)
    for at, (stamp, time) in enumerate(zip(stamps, times, strict=True)):
        if stamp and time is None:
            raise damaged(rows[at // 2].line, "has a time that cannot be read", stamp)
    starts, ends = times[::2], times[1::2]
    if "duration" in layout.columns and "end" not in layout.columns:
        lengths = [parse_time(row.cells.get("duration", "")) for row in rows]
        ends = [None if s is None or n is None else s + n for s, n in zip(starts, lengths, strict=True)]
    unit = 1.0
    if "start" in layout.columns and not any(re.search("(?i)[:a-df-z]", stamp) for stamp in stamps if stamp):
        guessed = in_milliseconds([*zip(starts, ends, (len(row.cells["text"]) for row in rows), strict=True)])
        unit = unit_of(layout.header[layout.columns["start"]]) or (0.001 if guessed else 1.0)
    starts, ends = ([None if t is None else round(t * unit, 6) for t in column] for column in (starts, ends))
    return starts, [e if s is None or e is None else max(s, e) for s, e in zip(starts, ends, strict=True)]


def _confidence(row: _Row) -> float | None:
    cell = _given(row, "confidence")
    if cell is None:
        return None
    if not re.fullmatch(r"(?:\d+[.,]?\d*|[.,]\d+)(?:[eE]-\d+)? ?%?", cell[:40]):
        raise damaged(row.line, "has a confidence that is not a number", cell)
    score = float(cell[:40].rstrip("% ").replace(",", "."))
    return min(score / 100 if score > 1 or "%" in cell else score, 1.0)
