"""One row a quote, or a keyword, for spreadsheets."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO

from meetsum_core.export.outline import Outline, Quote

_QUOTE = ("id", "speaker", "start", "end", "text")
_RECAP = ("brief", "written", "topic", "done")
_COLUMNS = {
    "transcript": _QUOTE,
    "summary": (*_QUOTE, "score", "meeting", "asr"),
    "minutes": ("section", *_QUOTE, "score", "context", "owner", "due", "meeting", "asr", *_RECAP),
    "keywords": ("topic", "title", "start", "end", "keyword", "score", "meeting", "asr"),
}


def write(outline: Outline) -> str:
    rows = list(_rows(outline))
    columns = _COLUMNS[outline.kind]
    if outline.asr_label and "asr" not in columns:
        columns = (*columns, "asr")
    if any(row.get("dropped") for row in rows):
        columns = (*columns, "dropped")
    shared = {"meeting": outline.meeting, "asr": outline.asr_label}
    return table(columns, (row | shared for row in rows))


def table(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    buffer = StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return buffer.getvalue()


def _rows(outline: Outline) -> Iterator[dict[str, object]]:
    if outline.kind == "keywords":
        for number, topic in enumerate((row.topic for row in outline.topics), 1):
            about = {"topic": number, "title": topic.title, "start": topic.start, "end": topic.end}
            yield from [about | {"keyword": k.text, "score": k.score} for k in topic.keywords] or [about]
    for listing in outline.listings:
        if listing.kind:
            for item in listing.bullets:
                context = " ".join(quote.text for quote in item.quote if quote.index != item.key.index)
                task = {"owner": item.owner, "due": item.due, "done": item.done, "topic": item.topic}
                wording = {"context": context, "brief": item.text, "written": item.is_worded}
                yield _row(listing.kind.section, item.key) | task | wording
    for section in outline.sections:
        yield from (_row(section.name, quote) for quote in section.quotes)


def _row(section: str, quote: Quote) -> dict[str, object]:
    return {name: getattr(quote, name) for name in (*_QUOTE, "score", "dropped")} | {"section": section}


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    # A spreadsheet runs a cell that starts so, unless an apostrophe marks it as text.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value
