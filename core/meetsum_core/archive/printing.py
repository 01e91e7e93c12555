"""What was found across meetings: passages, and lists of items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from json import loads

from meetsum_core.archive.items import ListedItem, as_json
from meetsum_core.archive.keeping import Archive
from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import one_line
from meetsum_core.export import csv, json, markdown
from meetsum_core.export.markdown import escape
from meetsum_core.export.outline import WRITTEN_MARK, Quote, Section
from meetsum_core.export.text import BOLD, DIM, Terminal, TextPage, join
from meetsum_core.results import Kind
from meetsum_core.retrieval.scope import Hit
from meetsum_core.text.cleaning import clean

_LINE = ("id", "speaker", "start", "end", "text", "score", "meeting")


@dataclass(frozen=True)
class Printer:
    archive: Archive
    format: str
    terminal: Terminal | None

    def search_results(self, query: str, hits: Sequence[Hit]) -> str:
        if self.format == "json":
            return json.dump({"query": query, "results": list(map(self._fields, hits))})
        return self._passages(f"Search for {query}", "", hits)

    def answer(self, question: str, written: str | None, hits: Sequence[Hit]) -> str:
        if self.format == "json":
            passages = [self._fields(hit) | {"replaced": hit.is_replaced} for hit in hits]
            return json.dump({"question": question, "answer": written, "passages": passages})
        return self._passages(f"Answer to {question}", f"{written} {WRITTEN_MARK}" if written else "", hits)

    def item_list(self, kind: Kind, items: Sequence[tuple[int, ListedItem]]) -> str:
        if self.format == "json":
            return "[" + ",".join(f"\n  {row}" for row in as_json(self.archive, kind, items)) + "\n]\n"
        if self.format == "csv":
            columns = (*_LINE, "date", "source", "brief", "owner", "due", "done", "topic")
            return csv.table(columns, map(loads, as_json(self.archive, kind, items)))
        page, is_text, is_task = TextPage(self.terminal), self.format == "text", kind == Kind.ACTION
        blocks = [] if is_text else [[f"# {kind.heading} by meeting"]]
        for number, listed in groupby(items, lambda pair: pair[0]):
            heading = self._heading(number)
            blocks.append(rows := [page.paint(heading, BOLD) if is_text else f"## {escape(heading)}\n"])
            for _, item in listed:
                box, text = ("[x] " if item.done else "[ ] ") * is_task, item_text(item)
                time = format_time(item.start)
                note = ", ".join(filter(None, [None if is_task else item.speaker, time, item.topic]))
                if is_text:
                    rows.append(page.paragraph(f"  {box or '- '}", (text, ""), (note and f"({note})", DIM)))
                else:
                    rows.append(f"- {box}{escape(text)}" + (note and f" *({escape(note)})*"))
        return join(blocks)

    def _passages(self, title: str, lead: str, hits: Sequence[Hit]) -> str:
        if self.format == "csv":
            columns = (*_LINE, "asr", "date", "source", *["dropped"] * any(hit.is_dropped for hit in hits))
            return csv.table(columns, [{"dropped": False} | self._fields(hit) for hit in hits])
        sections = list(map(self._section, hits))
        if self.format == "markdown":
            blocks = [f"# {escape(one_line(title))}", escape(lead), *markdown.sections(sections)]
            return "\n\n".join(filter(None, blocks)) + "\n"
        page = TextPage(self.terminal)
        return join([[page.paragraph("", (lead, BOLD))] if lead else [], *page.sections(sections)])

    def _heading(self, number: int) -> str:
        date = self.archive.scope.cards[number].date
        return one_line(self.archive.sources[number]) + (f" · {date}" if date else "")

    def _section(self, hit: Hit) -> Section:
        card, mend = self.archive.scope.cards[hit.meeting], self.archive.scope.glossaries[hit.meeting].mend
        notes = f" (ASR hypothesis {hit.line.hypothesis + 1}: {card.asr_origin})" * hit.is_recognized
        notes += " (probably replaced by a later ruling)" * hit.is_replaced
        quotes = [replace(Quote.of(q), text=mend(q.text), dropped=hit.is_dropped) for q in hit.quote]
        return Section("summary", self._heading(hit.meeting) + notes, quotes)

    def _fields(self, hit: Hit) -> json.Document:
        card, mend = self.archive.scope.cards[hit.meeting], self.archive.scope.glossaries[hit.meeting].mend

        def read(text: str) -> str:
            return mend(clean(text) if card.language == "en" else text)

        mark = {"dropped": True} if hit.is_dropped else {}
        return {
            **self.archive.origin(hit.meeting),
            **json.line_fields(hit.line, read),
            **mark,
            "asr": card.asr_origin if hit.is_recognized else None,
            "derived": card.is_derived and hit.line.hypothesis > 0,
            "quote": [json.line_fields(line, read) | mark for line in hit.quote],
        }


def item_text(item: ListedItem) -> str:
    """Who does what by when."""
    return (f"{item.owner}: " if item.owner else "") + item.brief + (f" Due: {item.due}" if item.due else "")
