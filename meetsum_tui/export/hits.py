"""The results of a search across meetings, as text and as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from meetsum_core.readers.decoding import one_line
from meetsum_core.results import Line
from meetsum_core.search import Hit
from meetsum_tui.export import json
from meetsum_tui.export.outline import Quote, Section
from meetsum_tui.export.text import Page, Terminal, join


@dataclass(frozen=True)
class Searched:
    """What is kept of each meeting, in the order that Hit.source counts."""

    source: str  # as `meeting` takes it
    names: Mapping[str, str]
    asr_origin: str | None

    def renamed(self, line: Line) -> Line:
        return replace(line, speaker=line.speaker and self.names.get(line.speaker, line.speaker))


def write(hits: Sequence[Hit], searched: Sequence[Searched], terminal: Terminal | None) -> str:
    sections = []
    for hit in hits:
        meeting = searched[hit.source]
        label = f" (ASR hypothesis {hit.line.hypothesis + 1}: {meeting.asr_origin})" if hit.recognized else ""
        quotes = [[Quote.of(meeting.renamed(line))] for line in hit.lines]
        sections.append(Section("summary", one_line(meeting.source) + label, quotes))
    return join(Page(terminal).sections(sections))


def document(query: str, hits: Sequence[Hit], searched: Sequence[Searched]) -> json.Document:
    def result(hit: Hit, meeting: Searched) -> json.Document:
        return {
            "source": meeting.source,
            "meeting": hit.meeting,
            **json.line_fields(meeting.renamed(hit.line)),
            "asr": meeting.asr_origin if hit.recognized else None,
            "derived": hit.derived,
            "quote": [json.line_fields(meeting.renamed(line)) for line in hit.lines],
        }

    return {"query": query, "results": [result(hit, searched[hit.source]) for hit in hits]}
