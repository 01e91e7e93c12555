"""Keeps the index in step with the user's files and edits."""

# For thousands of files, pathlib takes several times as long.
# ruff: noqa: PTH109, PTH110, PTH113, PTH120
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path

from msgspec import DecodeError

from meetsum_core.common.files import cache_folder
from meetsum_core.common.jobs import Result
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest.glossaries import glossary_for
from meetsum_core.retrieval.scope import Scope
from meetsum_core.store import cache as results
from meetsum_core.store.edits import identity, store
from meetsum_core.store.index import Card, Index, IndexEntry

_FORMAT = 4  # of the tables and of what goes into them
_NO_DAMAGE = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


@dataclass(frozen=True)
class Needs:
    """What an entry must have been made with."""

    reading: str = ""  # whatever besides the file decides its lines
    models: str | None = None  # None where words are enough
    hypotheses: bool = False  # derived lists too
    edits: bool = True
    glossary: Path | None = None
    named: frozenset[str] = frozenset()  # sources that were asked for by name, and are never passed over


# For each source: its entry, or why it is no meeting, which is empty where that is no fault.
Reader = Callable[[Sequence[str]], Iterable[tuple[str, IndexEntry | str]]]


@dataclass(frozen=True)
class Archive:
    scope: Scope
    sources: dict[int, str]  # by each meeting's number, in the order of their dates
    failures: dict[str, str]

    def origin(self, number: int) -> dict[str, str | None]:
        card = self.scope.cards[number]
        date = card.date.isoformat() if card.date else None
        return {"source": self.sources[number], "meeting": card.name, "date": date}


def index_path() -> Path:
    return cache_folder() / "index" / f"meetings-{_FORMAT}.sqlite"


def consult(sources: Sequence[str], needs: Needs, read: Reader, use: Callable[[Archive], Result]) -> Result:
    """Reads the sources that the index lacks or has in an older state, and uses them all.

    A damaged index is begun anew. One in memory serves where none can be saved, and for a pipe.
    """
    keys = {source: key_of(source) for source in sources}
    for path in (index_path(), index_path()) if all(keys.values()) else ():
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT, 0o600))
        except OSError:
            break
        try:
            return _consult(Index(path), keys, needs, read, use)
        except (sqlite3.DatabaseError, DecodeError, zlib.error) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NO_DAMAGE:
                break
            _remove_index()
    return _consult(Index(), {source: os.fsencode(f":{source}") for source in sources}, needs, read, use)


def _consult(
    index: Index, keys: Mapping[str, bytes], needs: Needs, read: Reader, use: Callable[[Archive], Result]
) -> Result:
    with closing(index):
        # Taken before reading, so that a change made meanwhile shows next time.
        stamps = {source: f"{needs.reading} {results.file_state(source)}" for source in keys}
        edits = EditFiles().state if needs.edits else lambda card: ""
        version, cards, refused = index.version, index.cards(), index.refusals()

        def is_read_so(source: str, card: Card) -> bool:
            return needs.models in (None, card.models) and card.stamp == stamps[source]

        def is_fresh(source: str) -> bool:
            if keys[source] not in cards:
                return source not in needs.named and refused.get(keys[source], ("", ""))[0] == stamps[source]
            _, card = cards[keys[source]]
            lacks_hypotheses = needs.hypotheses and card.lacks_hypotheses
            return is_read_so(source, card) and not lacks_hypotheses and card.edits == edits(card)

        stale = [source for source in keys if not is_fresh(source)]
        unread = set(stale)
        failures = {s: refused[keys[s]][1] for s in keys.keys() - unread if keys[s] not in cards}
        for source, entry in read(stale) if stale else ():
            unread.discard(source)
            if isinstance(entry, str):
                failures[source] = entry
                index.refuse(keys[source], stamps[source], entry)
            else:
                entry.card.stamp, entry.card.edits = stamps[source], edits(entry.card)
                index.put(keys[source], entry)
        others = (cards.keys() | refused.keys()) - set(keys.values())
        if gone := [key for key in others if not (key.startswith(b":") or os.path.exists(key))]:
            _erase_the_gone(index, gone)
        with index.transaction():
            cards = cards if index.version == version else index.cards()
            found = {s: cards[key] for s, key in keys.items() if key in cards and s not in unread}
            # Another process may have put a meeting there that it read in another way.
            if all(is_read_so(source, card) for source, (_, card) in found.items()):
                return use(_archive(index, found, needs, {s: why for s, why in failures.items() if why}))
    return _consult(Index(), keys, needs, read, use)


def _archive(
    index: Index, found: Mapping[str, tuple[int, Card]], needs: Needs, failures: dict[str, str]
) -> Archive:
    """A meeting that was saved in several formats counts once."""
    namesakes: dict[object, list[bytes]] = {}  # their sketches, by folder, name and date
    cards, sources = {}, {}
    by_date = sorted(found.items(), key=lambda pair: (pair[1][1].day, not pair[1][1].people))
    for source, (number, card) in by_date:
        alike = namesakes.setdefault((os.path.dirname(source), card.name.partition(".")[0], card.date), [])
        if not (alike and any(identity.resemble(card.sketches[:1], alike))):
            alike.append(card.sketches[0])
            cards[number], sources[number] = card, source
    in_folder = cache(lambda folder: glossary_for(Path(folder), needs.glossary))
    glossaries = {number: in_folder(os.path.dirname(source)) for number, source in sources.items()}
    return Archive(Scope(index, cards, glossaries), sources, failures)


def key_of(source: str) -> bytes:
    """A file goes by its path, and a sample or corpus meeting by its name. Empty for a pipe."""
    if os.path.isfile(source) and not source.startswith("/dev/"):
        folder, name = os.path.split(source)
        return _real(os.getcwd(), folder) + os.fsencode(os.sep + name)
    return b"" if source == "-" or os.path.exists(source) else os.fsencode(f":{source.lower()}")


@cache
def _real(working_folder: str, folder: str) -> bytes:
    return os.fsencode(Path(working_folder, folder).resolve())


class EditFiles:
    """The user's files of edits as they are now."""

    def __init__(self) -> None:
        folder, names = store.default_folder(), []
        with suppress(OSError):
            names = store.listing(folder)
        self.states = {folder / name[0]: results.file_state(folder / name[0]) for name in names}
        self._sketches = [bytes.fromhex(name[1]) for name in names]

    def near(self, card: Card) -> list[Path]:
        """Those that may be the meeting's."""
        return list(compress(self.states, identity.resemble(card.sketches, self._sketches)))

    def state(self, card: Card) -> str:
        return ",".join(self.states[path] for path in self.near(card)) if self.states else ""


def forget(sources: Sequence[str]) -> list[Card]:
    """Removes from the index and the cache the meetings at or under some paths, which may be gone already."""
    places: list[bytes] = []
    for source in sources:
        path = Path(source)
        results.forget(one_line(path.name))
        forms = str(path.parent.resolve() / path.name), str(path.resolve()), f":{source.lower()}"
        places += map(os.fsencode, forms)
    if not index_path().exists():
        return []
    try:
        with closing(Index(index_path())) as index:
            cards, separator = index.cards(), os.fsencode(os.sep)
            under = tuple(place.rstrip(separator) + separator for place in places)
            keys = [key for key in (*cards, *index.refusals()) if key in places or key.startswith(under)]
            forgotten = [cards[key][1] for key in keys if key in cards]
            for card in forgotten:
                results.forget(card.name)
            if not index.erase(keys):
                raise InputError("another meetsum-tui is reading the index; run `forget` again when it ends")
    except (sqlite3.DatabaseError, DecodeError):
        _remove_index()
        return []
    return forgotten


def forget_all() -> None:
    results.forget_all()
    _remove_index()


def _erase_the_gone(index: Index, keys: Sequence[bytes]) -> None:
    """A meeting that has only moved keeps its cached results."""
    cards = {key: card for key, (_, card) in index.cards().items()}
    erased = [cards.pop(key) for key in keys if key in cards]
    kept = {mark for card in cards.values() for mark in (card.name, card.sketches[0])}
    for card in erased:
        if kept.isdisjoint((card.name, card.sketches[0])):
            results.forget(card.name)
    index.erase(keys)


def _remove_index() -> None:
    for file in index_path().parent.glob("*"):
        file.unlink(missing_ok=True)
