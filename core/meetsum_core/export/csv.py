"""One row a quote, or a keyword, for spreadsheets."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO

from meetsum_core.export.outline import Bullet, Outline, Quote

_QUOTE = ("id", "speaker", "start", "end", "text")
_RECAP = ("brief", "written", "topic", "done")
_COLUMNS = {
    "transcript": _QUOTE,
    "summary": (*_QUOTE, "score", "meeting", "asr"),
    "minutes": ("section", *_QUOTE, "score", "context", "owner", "due", "meeting", "asr", *_RECAP),
    "keywords": ("topic", "title", "start", "end", "keyword", "score", "meeting", "asr"),
}


def write(outline: Outline) -> str:
    keywords = [
        {"topic": e.number, "title": e.topic.title, "start": e.topic.start, "end": e.topic.end}
        | ({"keyword": keyword.text, "score": keyword.score} if keyword else {})
        for e in (outline.topics if outline.kind == "keywords" else ())
        for keyword in e.topic.keywords or [None]
    ]
    items = [
        _item(listing.kind.section, bullet)
        for listing in outline.listings
        if listing.kind
        for bullet in listing.bullets
    ]
    quotes = [_row(part.name, quote) for part in outline.sections for item in part.items for quote in item]
    columns = _COLUMNS[outline.kind]
    if outline.asr_label and "asr" not in columns:
        columns = (*columns, "asr")
    if any(row["dropped"] for row in quotes):
        columns = (*columns, "dropped")
    shared = {"meeting": outline.meeting, "asr": outline.asr_label}
    return table(columns, (row | shared for row in [*keywords, *items, *quotes]))


def table(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    buffer = StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return buffer.getvalue()


def _row(section: str, quote: Quote) -> dict[str, object]:
    return {name: getattr(quote, name) for name in (*_QUOTE, "score", "dropped")} | {"section": section}


def _item(section: str, bullet: Bullet) -> dict[str, object]:
    context = " ".join(quote.text for quote in bullet.quote if quote.index != bullet.key.index)
    return (
        _row(section, bullet.key)
        | {name: getattr(bullet, name) for name in ("owner", "due", "topic", "done")}
        | {"context": context, "brief": bullet.text, "written": bullet.is_worded}
    )


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    # A spreadsheet runs a cell that starts so, unless an apostrophe marks it as text.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value
