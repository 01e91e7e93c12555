"""Ranks passages across meetings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from meetsum_core.meeting import MAX_DEPTH
from meetsum_tui.cli import console
from meetsum_tui.cli import options as o

if TYPE_CHECKING:
    from meetsum_core.analysis import Analysis

_FORMATS = ("text", "markdown", "json", "csv")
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
    nbest: Annotated[
        int, typer.Option(min=1, max=MAX_DEPTH, metavar="N", help="Hypotheses to search an utterance.")
    ] = MAX_DEPTH,
    asr: o.Asr = None,
    nxt: o.Nxt = None,
    no_edits: o.NoEdits = False,
    format: Annotated[
        str | None, o.choice("--format", _FORMATS, "By default text, or what --output ends in.")
    ] = None,
    output: o.OutputFile = None,
    force: o.Force = False,
) -> None:
    """Find passages across meetings, n-best alternatives included."""
    file = o.output_from(locals())
    format = o.format_from(locals(), file, _FORMATS)

    from meetsum_core.analysis import Analysis
    from meetsum_core.export import hits
    from meetsum_core.search import search as rank
    from meetsum_core.text.cleaning import cleaner_for
    from meetsum_tui.cli import batch
    from meetsum_tui.cli.destination import Destination, inputs
    from meetsum_tui.cli.job import open_edited

    names = batch.expand(sources)
    if asr and len(names) > 1:
        raise typer.BadParameter("--asr belongs to one meeting, so give one source")
    destination = Destination(file, format, force=force, protect=inputs([*names, asr, nxt]))
    searched: list[hits.Searched] = []

    def analyse(name: str) -> Analysis:
        source, curation, notices = open_edited(name, asr, nxt, edits=not no_edits, alone=len(names) == 1)
        meeting = source.meeting
        for notice in notices:
            console.notice(f"{meeting.name}: {notice}")
        analysis, origin = Analysis(meeting), meeting.asr.origin if meeting.asr else None
        searched.append(hits.Searched(name, curation.names, origin, cleaner_for(analysis.document())))
        return analysis

    opened = batch.each(analyse, names, "Searched", parallel=False)
    analyses = (outcome for _, outcome in opened if isinstance(outcome, Analysis))
    found = rank(query, analyses, top, transcript, nbest)
    if searched:
        destination.send(hits.render(query, found, searched, format, destination.terminal))
    if searched and not found:
        console.notice(f"Nothing matches {query}")
    batch.finish(len(searched), len(names))
