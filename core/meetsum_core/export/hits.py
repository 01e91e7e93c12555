"""The results of a search across meetings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from meetsum_core.common.printable import one_line
from meetsum_core.export import csv, json, markdown
from meetsum_core.export.outline import Quote, Section
from meetsum_core.export.text import Page, Terminal, join
from meetsum_core.results import Line
from meetsum_core.search import Hit

_COLUMNS = ("id", "speaker", "start", "end", "text", "score", "meeting", "asr")


@dataclass(frozen=True)
class Searched:
    """What is kept of each meeting, in the order that Hit.source counts."""

    source: str  # as `meeting` takes it
    names: Mapping[str, str]
    asr_origin: str | None
    clean: Callable[[str], str]

    def renamed(self, line: Line) -> Line:
        return replace(line, speaker=line.speaker and self.names.get(line.speaker, line.speaker))


def render(
    query: str, hits: Sequence[Hit], searched: Sequence[Searched], format: str, terminal: Terminal | None
) -> str:
    if format in ("json", "csv"):
        results = [_result(hit, searched[hit.source]) for hit in hits]
        return (
            csv.table(_COLUMNS, results)
            if format == "csv"
            else json.dump({"query": query, "results": results})
        )
    sections = [_section(hit, searched[hit.source]) for hit in hits]
    if format == "markdown":
        return (
            "\n\n".join([f"# Search for {markdown.escape(one_line(query))}", *markdown.sections(sections)])
            + "\n"
        )
    return join(Page(terminal).sections(sections))


def _section(hit: Hit, meeting: Searched) -> Section:
    label = f" (ASR hypothesis {hit.line.hypothesis + 1}: {meeting.asr_origin})" if hit.recognized else ""
    quotes = [[Quote.of(meeting.renamed(line))] for line in hit.lines]
    return Section("summary", one_line(meeting.source) + label, quotes)


def _result(hit: Hit, meeting: Searched) -> json.Document:
    return {
        "source": meeting.source,
        "meeting": hit.meeting,
        **json.line_fields(meeting.renamed(hit.line), meeting.clean),
        "asr": meeting.asr_origin if hit.recognized else None,
        "derived": hit.derived,
        "quote": [json.line_fields(meeting.renamed(line), meeting.clean) for line in hit.lines],
    }
