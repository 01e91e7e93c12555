"""The commands that work on many meetings through the index."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import typer

from meetsum_core.archive import keeping
from meetsum_core.archive.items import ItemFilter, items_of
from meetsum_core.archive.keeping import Archive
from meetsum_core.archive.printing import Printer
from meetsum_core.errors import InputError
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.models import open_models
from meetsum_core.retrieval.asking import ask
from meetsum_core.retrieval.question import parse
from meetsum_core.retrieval.scope import Hit
from meetsum_core.retrieval.search import FEW_MEETINGS, search
from meetsum_core.store.index import IndexEntry
from meetsum_core.writing import Scribe, WriterError, open_writer
from meetsum_tui.archive import needs_of, read_source
from meetsum_tui.cli import batch, console
from meetsum_tui.cli import commands as c
from meetsum_tui.cli.destination import Destination
from meetsum_tui.request import inputs

_NAMED_FAILURES = 3


def run_on_archive(request: c.ArchiveOptions) -> None:
    sources = batch.expand(request.sources, deep=True)
    if request.asr and len(sources) > 1:
        raise typer.BadParameter("--asr belongs to one meeting, so give one source")
    opening = request.opening(sources[0])
    protect = inputs([*sources, *opening.files]) if request.output else ()
    to = Destination(request, request.output_path(), protect)
    is_search = isinstance(request, c.SearchCommand)
    needs = replace(
        needs_of(opening, with_models=not is_search),
        edits=not request.no_edits,
        hypotheses=is_search and len(sources) <= FEW_MEETINGS,
        named=frozenset(request.sources),
    )
    unread: set[str] = set()

    def read(stale: Sequence[str]) -> Iterator[tuple[str, IndexEntry | str]]:
        unread.update(stale)
        for source, entry in batch.each(partial(read_source, opening, needs), stale):
            unread.discard(source)
            yield source, entry

    def use(archive: Archive) -> tuple[Archive, str, list[str]]:
        if not archive.sources:
            return archive, "", ["No meeting was found there"] * (not unread and not archive.failures)
        printer = Printer(archive, to.format, to.terminal)
        if isinstance(request, c.SearchCommand):
            return archive, *_search(request, archive, printer)
        if isinstance(request, c.AskCommand):
            return archive, *_ask(request, archive, printer)
        assert isinstance(request, c.ItemsCommand)
        return archive, *_list(request, archive, printer)

    archive, document, remarks = keeping.consult(sources, needs, read, use)
    for source in sorted(archive.failures)[:_NAMED_FAILURES]:
        console.error(archive.failures[source])
    for card in archive.scope.cards.values() if len(sources) <= FEW_MEETINGS else ():
        for notice in card.notices:
            console.notice(f"{card.name}: {notice}")
    if archive.sources:
        to.send(document)
    for remark in remarks:
        console.notice(remark)
    batch.finish(len(sources) - len(unread) - len(archive.failures) if archive.sources else 0, len(sources))


def _search(request: c.SearchCommand, archive: Archive, printer: Printer) -> tuple[str, list[str]]:
    hits = search(archive.scope, request.query, request.top, request.nbest or MAX_DEPTH, with_dropped=True)
    return printer.search_results(request.query, hits), [f"Nothing matches {request.query}"] * (not hits)


def _ask(request: c.AskCommand, archive: Archive, printer: Printer) -> tuple[str, list[str]]:
    question = parse(request.question, archive.scope)
    if not any(map(str.isalnum, request.question)):
        raise InputError("the question holds no word")
    hits = ask(archive.scope, question, open_models(request.models))
    remarks = [f'Nothing was said about "{request.question}"'] * (not hits)
    if question.is_general and question.kind in (c.ActionsCommand.kind, c.DecisionsCommand.kind) and hits:
        remarks.append(f"These are the latest; `meetsum-tui {question.kind.section}` lists them all.")
    remarks += _unread_languages(archive) * question.is_general
    written = None
    if request.write and hits:
        try:
            written = _written(request, archive, hits[0])
            remarks += ["The written answer strayed from its quotes, and is left out."] * (not written)
        except WriterError as error:
            remarks.append(str(error))
    return printer.answer(request.question, written, hits), remarks


def _written(request: c.AskCommand, archive: Archive, hit: Hit) -> str | None:
    """From the first passage alone, so that the sentence is of one meeting and is forgotten with it."""
    scribe = Scribe(open_writer(request.writer, request.writer_model), archive.scope.cards[hit.meeting].name)
    mend = archive.scope.glossaries[hit.meeting].mend
    lines = [mend(": ".join(filter(None, [line.speaker, line.text]))) for line in hit.quote]
    return scribe.sentence(f"Answer {json.dumps(request.question)} in one sentence from", lines)


def _list(request: c.ItemsCommand, archive: Archive, printer: Printer) -> tuple[str, list[str]]:
    since = request.since and request.since.date()
    items = items_of(archive, request.kind, ItemFilter(request.owner, request.open, request.about, since))
    remarks = [f"No {request.kind.noun} was found"] * (not items) + _unread_languages(archive)
    if since and (undated := sum(card.date is None for card in archive.scope.cards.values())):
        remarks.append(f"--since leaves out the meetings with no date in their text or name: {undated}")
    return printer.item_list(request.kind, items), remarks


def _unread_languages(archive: Archive) -> list[str]:
    others = sum(card.language != "en" for card in archive.scope.cards.values())
    return [f"Items are found only in English. Meetings in another language: {others}"] * bool(others)


def forget(request: c.ForgetCommand) -> None:
    if bool(request.sources) == request.all:
        raise typer.BadParameter("name the meetings to forget, or give --all")
    if request.all:
        keeping.forget_all()
        edits = list(keeping.EditFiles().states)
        console.notice("Emptied the index and the cache.")
    else:
        sources = batch.expand(request.sources or [], deep=True)
        cards = keeping.forget([*(request.sources or []), *sources])
        edits = [path for near in map(keeping.EditFiles().near, cards) for path in near]
        console.notice(f"Meetings removed from the index: {len(cards)}. The cache holds nothing of them.")
    if edits:
        place = edits[0] if len(edits) == 1 else edits[0].parent
        console.notice(f"Your own edits, which quote the lines that you edited, are kept: {place}")
