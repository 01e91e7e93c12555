"""The meetings that the library offers, and what the index knows of those under the working folder."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec import structs

from meetsum_core.archive.items import ItemFilter, ListedItem, items_of
from meetsum_core.archive.keeping import Archive, consult
from meetsum_core.common.jobs import Progress, Result
from meetsum_core.common.printable import one_line
from meetsum_core.corpus import catalog, samples
from meetsum_core.errors import InputError
from meetsum_core.ingest.audio.files import recordings_in
from meetsum_core.ingest.folders import meetings_under, transcripts_in
from meetsum_core.results import Kind
from meetsum_core.retrieval.search import search
from meetsum_core.store.edits import Edits
from meetsum_core.store.index import Card, IndexEntry
from meetsum_core.text.words import fold, tokenize
from meetsum_tui.archive import needs_of, read_source
from meetsum_tui.browser.quotes import cited
from meetsum_tui.browser.state import preferences
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import OpenRequest

SAMPLES = "Samples"
_USUAL = OpenRequest("")
_HITS = 30
_COMPLETIONS = 5  # of a word that is still being typed


@dataclass(frozen=True)
class Offer:
    group: str
    name: str
    note: str = field(compare=False)  # it grows as the meeting is indexed
    source: str
    line: int | None = None  # where to open it


@dataclass(frozen=True)
class ListedTask:
    source: str
    card: Card
    item: ListedItem

    def tick(self, *, done: bool) -> None:
        """Saved as an edit of its meeting."""
        meeting = open_meeting(OpenRequest(self.source))[0].meeting
        index = self.item.lines[0]
        if index >= len(meeting.utterances) or meeting.utterances[index].text != self.item.text:
            raise InputError(f"{self.card.name} has changed; open this page again.")
        Edits(meeting).change_item(index, kind=Kind.ACTION, listed=True, done=done)
        self.item.done = done


def offers(cards: Mapping[str, Card]) -> list[Offer]:
    named = [Offer(SAMPLES, name, "invented; works offline", name) for name in samples.names()]
    for entry in catalog.entries():
        note = f"{entry.split:<7}  {'✓ downloaded' if entry.on_disk else 'not downloaded'}"
        named.append(Offer(f"{entry.corpus.upper()} corpus", entry.name, note, entry.name))
    by_name = {offer.source: offer for offer in named}
    recent = [
        replace(by_name[source], group="Recent") if source in by_name else _file_offer("Recent", source)
        for source in preferences.recent()
        if source in by_name or os.path.isfile(source)  # noqa: PTH113, since Path's raises for some names
    ]
    return [*recent, *_in_this_folder(cards), *named]


def matching(offered: list[Offer], text: str) -> list[Offer]:
    """Those that hold every word of the text; and first, the file whose path the text is."""
    words = text.casefold().split()
    found = [o for o in offered if all(word in f"{o.name} {o.group}".casefold() for word in words)]
    path = os.path.abspath(os.path.expanduser(text.strip()))  # noqa: PTH100, PTH111, as above
    if os.path.isfile(path) and all(offer.source != path for offer in found):  # noqa: PTH113
        found.insert(0, _file_offer("File", path))
    return found


def _file_offer(group: str, path: str) -> Offer:
    return Offer(group, one_line(Path(path).name), one_line(str(Path(path).parent)), path)


def _in_this_folder(cards: Mapping[str, Card]) -> list[Offer]:
    """The newest first. A meeting that states no date goes by its file's."""
    listed: list[str] = []
    with suppress(OSError):
        listed += map(str, (*transcripts_in(Path.cwd()), *recordings_in(Path.cwd()).values()))
    dated = []
    for source in {*listed, *cards}:
        with suppress(OSError):
            card, changed = cards.get(source), datetime.fromtimestamp(Path(source).stat().st_mtime)
            day = (card and card.date) or changed.date()
            length = f"{round(card.duration / 60):>3} min" if card and card.duration else " " * 7
            note = f"{day}  {length}  {', '.join(card.subjects if card else ())}".rstrip()
            dated.append((-day.toordinal(), -changed.timestamp(), source, note))
    return [Offer("This folder", _name_here(source), note, source) for *_, source, note in sorted(dated)]


def _name_here(source: str) -> str:
    return one_line(os.path.relpath(source))


def sources_here() -> list[str]:
    """Subfolders count, but not those of the home folder or above it, which hold everything else."""
    here = Path.cwd()
    return list(meetings_under(str(here), depth=0 if Path.home().is_relative_to(here) else 2))


def _consult(
    sources: Sequence[str], use: Callable[[Archive], Result], progress: Progress, with_models: bool
) -> Result:
    needs = needs_of(_USUAL, with_models=with_models)

    def report(done: int, total: int, *_: object) -> None:
        progress("Finding subjects and items" if with_models else "Indexing", done, total)

    def read(stale: Sequence[str]) -> Iterator[tuple[str, IndexEntry | str]]:
        for done, source in enumerate(stale):
            try:
                yield source, read_source(_USUAL, needs, source, partial(report, done, len(stale)))
            except CancelledError:
                raise
            except Exception:  # opening the file says what is wrong with it
                continue

    return consult(sources, needs, read, use)


def cards(sources: Sequence[str], progress: Progress, *, with_models: bool = False) -> dict[str, Card]:
    def use(archive: Archive) -> dict[str, Card]:
        mended = {}
        for number, card in archive.scope.cards.items():
            subjects = tuple(map(archive.scope.glossaries[number].mend, card.subjects))
            mended[archive.sources[number]] = structs.replace(card, subjects=subjects)
        return mended

    return _consult(sources, use, progress, with_models)


def said(sources: Sequence[str], query: str) -> list[Offer]:
    def use(archive: Archive) -> list[Offer]:
        scope = archive.scope
        if not (archive.sources and (words := tokenize(query))):
            return []
        begun = [] if len(scope.rows(words[-1])) else scope.index.terms(fold(words[-1]))[:_COMPLETIONS]
        found = []
        for hit in search(scope, " ".join([query, *begun]), _HITS):
            source = archive.sources[hit.meeting]
            line = replace(hit.line, text=scope.glossary.mend(hit.line.text))
            found.append(Offer("What was said", _name_here(source), cited(line), source, line.index))
        return found

    # Nothing is read, so meetings that have changed are left out.
    return consult(sources, needs_of(_USUAL, with_models=False), lambda stale: (), use)


def open_tasks(progress: Progress) -> list[ListedTask]:
    """The latest meeting's first."""

    def use(archive: Archive) -> list[ListedTask]:
        items = items_of(archive, Kind.ACTION, ItemFilter(is_open=True))
        places = {number: place for place, number in enumerate(archive.sources)}
        items.sort(key=lambda pair: -places[pair[0]])
        return [ListedTask(archive.sources[n], archive.scope.cards[n], item) for n, item in items]

    return _consult(sources_here(), use, progress, with_models=True)
