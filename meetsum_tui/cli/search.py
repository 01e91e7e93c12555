"""Ranks passages across meetings."""

import typer

from meetsum_core.analysis import Analysis
from meetsum_core.common.jobs import Progress
from meetsum_core.export import hits
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.search import search as rank
from meetsum_core.settings import Curation
from meetsum_core.text.cleaning import cleaner_for
from meetsum_tui.cli import batch, console
from meetsum_tui.cli.commands import SearchCommand
from meetsum_tui.cli.destination import Destination, inputs
from meetsum_tui.cli.documents import saved_edits
from meetsum_tui.opening import open_meeting


def search(request: SearchCommand) -> None:
    names, query = batch.expand(request.sources), request.query
    if request.asr and len(names) > 1:
        raise typer.BadParameter("--asr belongs to one meeting, so give one source")
    destination = Destination.of(request, inputs([*names, *request.opening(names[0]).files]))
    searched: list[hits.Searched] = []

    def analyse(name: str, progress: Progress | None) -> Analysis:
        _, analysis = open_meeting(request.opening(name), progress)
        meeting = analysis.meeting
        curation, notices = (Curation(), []) if request.no_edits else saved_edits(meeting)
        for notice in notices:
            console.notice(f"{meeting.name}: {notice}")
        origin = meeting.asr.origin if meeting.asr else None
        searched.append(hits.Searched(name, curation.names, origin, cleaner_for(analysis.document())))
        return analysis

    analyses = (analysis for _, analysis in batch.each(analyse, names, parallel=False))
    found = rank(query, analyses, request.top, request.transcript, request.nbest or MAX_DEPTH)
    if searched:
        destination.send(hits.render(query, found, searched, destination.format, destination.terminal))
    if searched and not found:
        console.notice(f"Nothing matches {query}")
    batch.finish(len(searched), len(names))
