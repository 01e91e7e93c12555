"""What was found across meetings: passages, and lists of items."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from json import loads

from meetsum_core.archive.items import ListedItem, as_json
from meetsum_core.archive.keeping import Archive
from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import one_line
from meetsum_core.export import csv, json, markdown
from meetsum_core.export.outline import WRITTEN_MARK, Quote, Section
from meetsum_core.export.text import BOLD, DIM, Terminal, TextPage, join
from meetsum_core.results import Kind
from meetsum_core.retrieval.scope import Hit
from meetsum_core.text.cleaning import clean

_LINE = ("id", "speaker", "start", "end", "text", "score", "meeting")


def search_results(
    archive: Archive, query: str, hits: Sequence[Hit], format: str, terminal: Terminal | None
) -> str:
    if format == "json":
        return json.dump({"query": query, "results": [_fields(archive, hit) for hit in hits]})
    return _passages(archive, f"Search for {query}", None, hits, format, terminal)


def answer(
    archive: Archive,
    question: str,
    written: str | None,
    hits: Sequence[Hit],
    format: str,
    terminal: Terminal | None,
) -> str:
    if format == "json":
        passages = [_fields(archive, hit) | {"replaced": hit.is_replaced} for hit in hits]
        return json.dump({"question": question, "answer": written, "passages": passages})
    return _passages(
        archive, f"Answer to {question}", written and f"{written} {WRITTEN_MARK}", hits, format, terminal
    )


def item_list(
    archive: Archive,
    kind: Kind,
    items: Sequence[tuple[int, ListedItem]],
    format: str,
    terminal: Terminal | None,
) -> str:
    if format == "json":
        return "[" + ",".join(f"\n  {row}" for row in as_json(archive, kind, items)) + "\n]\n"
    if format == "csv":
        columns = (*_LINE, "date", "source", "brief", "owner", "due", "done", "topic")
        return csv.table(columns, map(loads, as_json(archive, kind, items)))
    page, is_text, is_task = TextPage(terminal), format == "text", kind == Kind.ACTION
    blocks = [] if is_text else [[f"# {kind.heading} by meeting"]]
    for number, listed in groupby(items, lambda pair: pair[0]):
        heading = _heading(archive, number)
        blocks.append(rows := [page.paint(heading, BOLD) if is_text else f"## {markdown.escape(heading)}\n"])
        for _, item in listed:
            box, text = ("[x] " if item.done else "[ ] ") * is_task, item_text(item)
            time = None if item.start is None else format_time(item.start)
            source = ", ".join(filter(None, [None if is_task else item.speaker, time, item.topic]))
            if is_text:
                rows.append(page.paragraph(f"  {box or '- '}", (text, ""), (source and f"({source})", DIM)))
            else:
                rows.append(
                    f"- {box}{markdown.escape(text)}" + (source and f" *({markdown.escape(source)})*")
                )
    return join(blocks)


def item_text(item: ListedItem) -> str:
    """Who does what by when."""
    return (f"{item.owner}: " if item.owner else "") + item.brief + (f" Due: {item.due}" if item.due else "")


def _passages(
    archive: Archive,
    title: str,
    lead: str | None,
    hits: Sequence[Hit],
    format: str,
    terminal: Terminal | None,
) -> str:
    if format == "csv":
        columns = (*_LINE, "asr", "date", "source", *["dropped"] * any(hit.is_dropped for hit in hits))
        return csv.table(columns, [{"dropped": False} | _fields(archive, hit) for hit in hits])
    sections = [_section(archive, hit) for hit in hits]
    if format == "markdown":
        blocks = [
            f"# {markdown.escape(one_line(title))}",
            lead and markdown.escape(lead),
            *markdown.sections(sections),
        ]
        return "\n\n".join(filter(None, blocks)) + "\n"
    page = TextPage(terminal)
    return join([[page.paragraph("", (lead, BOLD))] if lead else [], *page.sections(sections)])


def _heading(archive: Archive, number: int) -> str:
    date = archive.scope.cards[number].date
    return one_line(archive.sources[number]) + (f" · {date}" if date else "")


def _section(archive: Archive, hit: Hit) -> Section:
    origin, mend = archive.scope.cards[hit.meeting].asr_origin, archive.scope.glossaries[hit.meeting].mend
    notes = f" (ASR hypothesis {hit.line.hypothesis + 1}: {origin})" * hit.is_recognized
    notes += " (probably replaced by a later ruling)" * hit.is_replaced
    quotes = [[replace(Quote.of(line), text=mend(line.text), dropped=hit.is_dropped)] for line in hit.quote]
    return Section("summary", _heading(archive, hit.meeting) + notes, quotes)


def _fields(archive: Archive, hit: Hit) -> json.Document:
    card, mend = archive.scope.cards[hit.meeting], archive.scope.glossaries[hit.meeting].mend

    def read(text: str) -> str:
        return mend(clean(text) if card.language == "en" else text)

    mark = {"dropped": True} if hit.is_dropped else {}
    return {
        **archive.origin(hit.meeting),
        **json.line_fields(hit.line, read),
        **mark,
        "asr": card.asr_origin if hit.is_recognized else None,
        "derived": card.is_derived and hit.line.hypothesis > 0,
        "quote": [json.line_fields(line, read) | mark for line in hit.quote],
    }
