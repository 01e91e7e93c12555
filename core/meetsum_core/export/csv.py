"""One row a quote, or a keyword, for spreadsheets."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO

from meetsum_core.export.outline import Outline

_QUOTE = ("id", "speaker", "start", "end", "text")
_COLUMNS = {
    "transcript": _QUOTE,
    "summary": (*_QUOTE, "score", "meeting", "asr"),
    "minutes": ("section", *_QUOTE, "score", "context", "owner", "due", "meeting", "asr"),
    "keywords": ("topic", "title", "start", "end", "keyword", "score", "meeting", "asr"),
}


def write(outline: Outline) -> str:
    keywords = [
        {"topic": e.number, "title": e.topic.title, "start": e.topic.start, "end": e.topic.end}
        | ({"keyword": keyword.text, "score": keyword.score} if keyword else {})
        for e in (outline.topics if outline.kind == "keywords" else ())
        for keyword in e.topic.keywords or [None]
    ]
    quotes = [
        {name: getattr(quote, name) for name in (*_QUOTE, "score", "owner", "due")}
        | {"section": section.name, "context": " ".join(other.text for other in item if other.is_context)}
        for section in outline.sections
        for item in section.items
        for quote in item
        if not quote.is_context
    ]
    columns = _COLUMNS[outline.kind]
    if outline.asr_label and "asr" not in columns:
        columns = (*columns, "asr")
    shared = {"meeting": outline.meeting, "asr": outline.asr_label}
    return table(columns, (row | shared for row in [*keywords, *quotes]))


def table(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    buffer = StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return buffer.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    # A spreadsheet runs a cell that starts so, unless an apostrophe marks it as text.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value
