"""The index of many meetings: one SQLite file that can always be rebuilt, which only the user can read."""

import datetime
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import numpy as np
from msgspec import Struct, msgpack

from meetsum_core.common.arrays import Ints
from meetsum_core.results import Finding, Kind
from meetsum_core.text.language import Language

# A row of the words is one wording of one line, and its number is made of the three.
MEETING_SHIFT, LINE_SHIFT = 32, 6
WORDING_MASK = (1 << LINE_SHIFT) - 1
Position = TypeVar("Position", int, Ints)
CAPITALS = "^"  # in a term, follows a function word that stands for an acronym
_FULL_TEXT = f"""fts5(terms, tokenize = "ascii tokenchars '''{CAPITALS}'", columnsize = 0)"""
_SCHEMA = f"""
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS cards(number INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, card BLOB);
    CREATE TABLE IF NOT EXISTS parts(number, name, data, PRIMARY KEY (number, name));
    CREATE TABLE IF NOT EXISTS refusals(key BLOB PRIMARY KEY, stamp, reason);
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING {_FULL_TEXT};
    CREATE VIRTUAL TABLE IF NOT EXISTS dropped USING {_FULL_TEXT};
    CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab(words, row);
"""
_WORD_TABLES = ("words", "dropped")  # dropped lines lie apart, so that no question can reach them
_PLAIN = ("passages", "vectors")  # a question reads all of these; zlib also shows damage to the others
_PATIENCE = 120  # seconds to wait for another process


def row_of(number: Position, index: Position) -> Position:
    """Of the first wording of a meeting's line."""
    return (number << MEETING_SHIFT) + (index << LINE_SHIFT)


def place_of(row: int) -> tuple[int, int]:
    """A row's meeting and line."""
    return row >> MEETING_SHIFT, row % (1 << MEETING_SHIFT) >> LINE_SHIFT


class Card(Struct, array_like=True):
    """What is known of a meeting without reading its contents. The archive fills in the last fields."""

    name: str
    title: str | None
    date: datetime.date | None
    duration: float | None
    language: str
    people: tuple[str, ...]  # who speak, or own an item
    is_recognized: bool  # its lines' first wording is a recognizer's
    asr_origin: str | None
    is_derived: bool  # as in Recognition
    lacks_hypotheses: bool  # it has some that are not in the index
    lines: int
    notices: tuple[str, ...]
    subjects: tuple[str, ...] = ()
    models: str | None = None  # the state of those behind its items and vectors; None while it has only words
    stamp: str = ""  # changes with the file, and with how it is read
    sketches: tuple[bytes, ...] = ()  # of the whole and of its openings, by which its edits are found
    edits: str = ""  # changes with those

    @property
    def day(self) -> int:
        """For sorting: a meeting with no date comes first."""
        return self.date.toordinal() if self.date else 0


class Talk(Struct, frozen=True, array_like=True):
    """A meeting's lines, with a reader's edits applied: a dropped one has no wording."""

    ids: list[str]
    speakers: list[str | None]
    times: list[tuple[float | None, float | None]]
    wordings: list[list[str]]  # the transcript's, then a recognizer's
    sizes: list[int]
    findings: list[Finding]
    language: Language
    dropped: dict[int, list[str]]  # the wordings of those lines, for `search` alone

    def text(self, index: int) -> str:
        return next(iter(self.wordings[index]), "")

    def decisions(self) -> list[int]:
        return [item.index for item in self.findings if item.kind == Kind.DECISION and item.listed]


class IndexEntry(Struct, frozen=True):
    card: Card
    terms: dict[int, str]  # by row within the meeting
    parts: dict[str, bytes]  # each is read by itself
    dropped_terms: dict[int, str]


class Index:
    """Each change is one transaction. A number is never used twice, so it names one state of one meeting."""

    def __init__(self, path: Path | None = None) -> None:
        """Without a path, it lives in memory."""
        name = path or ":memory:"
        self._db = sqlite3.connect(name, _PATIENCE, isolation_level=None, check_same_thread=False)
        try:
            self._db.executescript(_SCHEMA)
        except sqlite3.Error:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    __del__ = close

    @contextmanager
    def transaction(self, mode: Literal["DEFERRED", "IMMEDIATE"] = "DEFERRED") -> Iterator[None]:
        """What is read inside one is not changed by other processes."""
        with self._db:
            self._db.execute(f"BEGIN {mode}")
            yield

    def cards(self) -> dict[bytes, tuple[int, Card]]:
        decode = msgpack.Decoder(Card).decode
        return {key: (n, decode(card)) for n, key, card in self._db.execute("SELECT * FROM cards")}

    def refusals(self) -> dict[bytes, tuple[str, str]]:
        """The stamp of each file that is no meeting, and why it is none."""
        rows = self._db.execute("SELECT * FROM refusals")
        return {key: (stamp, os.fsdecode(reason)) for key, stamp, reason in rows}

    @property
    def version(self) -> tuple[int, int]:
        """Changes whenever any process writes."""
        return self._db.execute("PRAGMA data_version").fetchone()[0], self._db.total_changes

    def refuse(self, key: bytes, stamp: str, reason: str) -> None:
        with self.transaction("IMMEDIATE"):
            self._delete(key)
            self._db.execute("INSERT INTO refusals VALUES (?, ?, ?)", (key, stamp, os.fsencode(reason)))

    def put(self, key: bytes, entry: IndexEntry) -> int:
        card = msgpack.encode(entry.card)
        parts = {name: raw if name in _PLAIN else zlib.compress(raw, 1) for name, raw in entry.parts.items()}
        with self.transaction("IMMEDIATE"):
            self._delete(key)
            number = self._db.execute("INSERT INTO cards VALUES (NULL, ?, ?)", (key, card)).lastrowid or 0
            self._db.executemany("INSERT INTO parts VALUES (?, ?, ?)", ((number, *p) for p in parts.items()))
            for table, own in zip(_WORD_TABLES, (entry.terms, entry.dropped_terms), strict=True):
                rows = ((number << MEETING_SHIFT | row, terms) for row, terms in own.items())
                self._db.executemany(f"INSERT INTO {table}(rowid, terms) VALUES (?, ?)", rows)
        return number

    def erase(self, keys: Iterable[bytes]) -> bool:
        """Leaves no word of them on disk, unless a reader holds on to the log: then it returns False."""
        with self.transaction("IMMEDIATE"):
            for key in keys:
                self._delete(key)
            # FTS5 only marks a row as deleted until its parts are merged.
            for table in _WORD_TABLES:
                self._db.execute(f"INSERT INTO {table}({table}) VALUES ('optimize')")
        return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def read(self, part: str, number: int) -> bytes:
        found = self._db.execute("SELECT data FROM parts WHERE number = ? AND name = ?", (number, part))
        data: bytes = next((data for (data,) in found), b"")
        return data if part in _PLAIN else zlib.decompress(data)

    def rows(self, phrases: Sequence[str], numbers: Ints, *, dropped: bool = False) -> Ints:
        """In order, the rows of those meetings that hold any of the phrases: of kept lines, or of dropped."""
        table = _WORD_TABLES[dropped]
        query = f"SELECT group_concat(rowid) FROM {table} WHERE {table} MATCH ? AND rowid BETWEEN ? AND ?"
        bounds = row_of(int(numbers.min(initial=1 << 30)), 0), row_of(int(numbers.max(initial=0)) + 1, 0)
        (found,) = self._db.execute(query, (" OR ".join(f'"{each}"' for each in phrases), *bounds)).fetchone()
        rows = np.sort(np.fromstring(found or "", np.intp, sep=","))
        return rows[np.isin(rows >> MEETING_SHIFT, numbers)]

    def terms(self, start: str) -> list[str]:
        query = "SELECT term FROM vocabulary WHERE term >= ? AND term < ?"
        return [term for (term,) in self._db.execute(query, (start, f"{start}\U0010ffff"))]

    def _delete(self, key: bytes) -> None:
        self._db.execute("DELETE FROM refusals WHERE key = ?", (key,))
        for (number,) in self._db.execute("SELECT number FROM cards WHERE key = ?", (key,)).fetchall():
            rows = row_of(number, 0), row_of(number + 1, 0)
            for table in _WORD_TABLES:
                self._db.execute(f"DELETE FROM {table} WHERE rowid >= ? AND rowid < ?", rows)
            self._db.execute("DELETE FROM parts WHERE number = ?", (number,))
            self._db.execute("DELETE FROM cards WHERE number = ?", (number,))
