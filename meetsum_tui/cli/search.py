"""Ranks passages across meetings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from meetsum_tui.cli import console
from meetsum_tui.cli import options as o

if TYPE_CHECKING:
    from meetsum_core.analysis import Analysis

EXAMPLES = o.examples(
    'search "spare pump" calls/',
    "search '\"forced alignment\"' icsi --top 3   # the exact phrase",
    "meeting Bmr013 --at 18:52                  # then open on a passage",
)


def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="Words to find; in double quotes, a phrase.")],
    sources: o.Sources,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="The most passages.")] = 10,
    transcript: o.Transcript = o.DEFAULTS.transcript,
    asr: o.Asr = None,
    nxt: o.Nxt = None,
    no_edits: o.NoEdits = False,
    format: o.TextOrJson = "text",
) -> None:
    """Find passages across meetings, n-best alternatives included."""
    from meetsum_core.analysis import Analysis
    from meetsum_core.search import search as rank
    from meetsum_tui.cli import batch
    from meetsum_tui.cli.job import open_edited
    from meetsum_tui.export import hits

    names = batch.expand(sources)
    if asr and len(names) > 1:
        raise typer.BadParameter("--asr belongs to one meeting, so give one source")
    searched: list[hits.Searched] = []

    def analyse(name: str) -> Analysis:
        source, curation, notices = open_edited(name, asr, nxt, edits=not no_edits, alone=len(names) == 1)
        meeting = source.meeting
        for notice in notices:
            console.notice(f"{meeting.name}: {notice}")
        searched.append(hits.Searched(name, curation.names, meeting.asr.origin if meeting.asr else None))
        return Analysis(meeting)

    opened = batch.each(analyse, names, "Searched", parallel=False)
    found = rank(query, (outcome for _, outcome in opened if isinstance(outcome, Analysis)), top, transcript)
    if searched and format == "json":
        console.emit_json(hits.document(query, found, searched))
    elif searched:
        console.emit(hits.write(found, searched, console.terminal()))
    if searched and not found:
        console.notice(f"Nothing matches {query}")
    batch.finish(len(searched), len(names))
