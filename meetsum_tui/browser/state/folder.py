"""The meetings under the working folder, as the library reads them through the index."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from meetsum_core.archive.items import ItemFilter, ListedItem, items_of
from meetsum_core.archive.keeping import Archive, consult
from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError
from meetsum_core.ingest.folders import meetings_under
from meetsum_core.results import Kind, Line
from meetsum_core.retrieval.search import search
from meetsum_core.store.edits import Edits
from meetsum_core.store.index import Card, IndexEntry
from meetsum_core.text.folding import fold
from meetsum_core.text.words import tokenize
from meetsum_tui.archive import needs_of, read_source
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import OpenRequest

Result = TypeVar("Result")
_USUAL = OpenRequest("")
_HITS = 30
_COMPLETIONS = 5  # of a word that is still being typed


@dataclass(frozen=True)
class ListedTask:
    source: str
    card: Card
    item: ListedItem


def sources_here() -> list[str]:
    """Subfolders count, but not those of the home folder or above it, which hold everything else."""
    here = Path.cwd()
    return list(meetings_under(str(here), depth=0 if Path.home().is_relative_to(here) else 2))


def _consult(
    sources: Sequence[str],
    use: Callable[[Archive], Result],
    progress: Progress | None,
    *,
    with_models: bool = False,
) -> Result:
    """Without `progress` nothing is read, and meetings that have changed are left out."""
    needs = needs_of(_USUAL, with_models=with_models)

    def read(stale: Sequence[str]) -> Iterator[tuple[str, IndexEntry | str]]:
        for done, source in enumerate(stale if progress else ()):

            def report(*_: object, done: int = done) -> None:
                assert progress
                progress("Finding subjects and items" if with_models else "Indexing", done, len(stale))

            try:
                yield source, read_source(_USUAL, needs, source, report)
            except CancelledError:
                raise
            except Exception:  # opening the file says what is wrong with it
                continue

    return consult(sources, needs, read, use)


def cards(
    sources: Sequence[str], progress: Progress | None = None, *, with_models: bool = False
) -> dict[str, Card]:
    def use(archive: Archive) -> dict[str, Card]:
        scope = archive.scope
        return {
            archive.sources[n]: structs.replace(
                card, subjects=tuple(map(scope.glossaries[n].mend, card.subjects))
            )
            for n, card in scope.cards.items()
        }

    return _consult(sources, use, progress, with_models=with_models)


def said(sources: Sequence[str], query: str) -> list[tuple[str, Line]]:
    def use(archive: Archive) -> list[tuple[str, Line]]:
        scope, mend = archive.scope, archive.scope.glossary.mend
        if not (archive.sources and (words := tokenize(query))):
            return []
        begun = [] if len(scope.rows(words[-1])) else scope.index.terms(fold(words[-1]))[:_COMPLETIONS]
        hits = search(scope, " ".join([query, *begun]), _HITS)
        return [(archive.sources[hit.meeting], replace(hit.line, text=mend(hit.line.text))) for hit in hits]

    return _consult(sources, use, None)


def open_tasks(progress: Progress) -> list[ListedTask]:
    """The latest meeting's first."""

    def use(archive: Archive) -> list[ListedTask]:
        items = items_of(archive, Kind.ACTION, ItemFilter(is_open=True))
        places = {number: place for place, number in enumerate(archive.sources)}
        items.sort(key=lambda pair: -places[pair[0]])
        return [
            ListedTask(archive.sources[number], archive.scope.cards[number], item) for number, item in items
        ]

    return _consult(sources_here(), use, progress, with_models=True)


def tick(task: ListedTask, *, done: bool) -> None:
    """Saved as an edit of its meeting."""
    source, _ = open_meeting(OpenRequest(task.source))
    index, said = task.item.lines[0], source.meeting.utterances
    if index >= len(said) or said[index].text != task.item.text:
        raise InputError(f"{task.card.name} has changed; open this page again.")
    Edits(source.meeting).change_item(index, kind=Kind.ACTION, listed=True, done=done)
