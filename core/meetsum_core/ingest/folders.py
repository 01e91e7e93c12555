"""Finds the meetings in a folder, among whatever else lies there: this program's own exports above all."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from math import inf
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from meetsum_core.common.clock import parse_time
from meetsum_core.ingest import SUFFIXES
from meetsum_core.ingest.audio.files import RECORDING_SUFFIXES, meeting_of, recordings_in
from meetsum_core.ingest.audio.reading import is_transcribed
from meetsum_core.ingest.scores import is_ranking

# Hidden files, Word's lock files, a project's own documents, and what the commands write for a folder.
_NOT_A_MEETING = re.compile(
    r"\.|~\$|(readme|license|changelog|glossary)\.\w+$|.*\.(summary|minutes|keywords)\.\w+$", re.IGNORECASE
)
_HEAD = 16_384  # bytes that are looked at
_OPENINGS = (
    r"(# )?(Summary|Minutes|Keywords) of .*(\(|\n\n)(.*, )?[\d,]+ words?\b",
    r"(# )?Minutes of (.*\n){1,4}.*·\sdrawn\sfrom\s|(.*\n){0,3}NOTE meetsum-tui",
    r"# (Search for|Answer to) .*\n\n(.*\n\n)?## |# (Action items|Decisions) by meeting\n|==> .* <==\n",
    r'(.*✎\n\n)?.*\.\w+( · [-\d]+)?( \(.*\))?\n  (\[.\] |- |.*\S  +\S)|\[\s*\{\s*"source": "',
    r"(ASR: .*\n)?About: .*\n\n",
    r" *1\. +(\d+(:\d\d)+ +)?\S.*\n {3,}\S.*(\n *2\. |\n?\Z)",  # topics, each with its keywords
    r"(.*,)?(text|keyword),score,(.*,)?meeting\b|(.*,)?meeting,(.*,)?text,(.*,)?score\b|name,row,column,",
    r'\[?\s*\{\s*("meeting": ".*",\s*"settings":|"query": ".*",\s*"results":|"question": ".*",\s*"answer":)',
    r'\{\s*"results": \[\s*\{\s*"name": ".*",\s*"row":|\[\s*\{[^{}]*"brief":',
    r"WEBVTT\n\n(.*\n)*?(<v [^>]*>)(Decision|Action|Problem): ",
)
_EXPORT = re.compile("|".join(f"(?:{opening})" for opening in _OPENINGS))
_COPY = re.compile(r'# Transcript of (.*)\n|\{\s*"name": "(.*)",\s*"has_human":')
# Quotes with no heading, which look the same in a summary as in a transcript.
_TEXT_ROW = re.compile(r" *(\d+(?::\d\d)+)  (\S.*)")
_BARE_QUOTES = re.compile(rf"{_TEXT_ROW.pattern}|\S[^:\n]*  \S|WEBVTT\n\n(NOTE .*\n\n)*[\d:.]+ --> [\d:.]+\n")
_NAMED_AS_EXPORT = re.compile(
    r"(.*\D[-_ ])?(summary|minutes|keywords)$|.*-(summary|keywords)$", re.IGNORECASE
)
_FEWEST_ROWS, _SLOWEST_TALK = 8, 50  # words a minute: people say three times as many, a summary half
_CHAT = re.compile(r"(.*(saved_|new))?chat\.txt$", re.IGNORECASE)  # what Zoom saves beside a transcript
_SIDE_FILE = re.compile(r"(.*)\.(notes|labels|recap|references|agenda|info|chat)")
_NO_MEETINGS = ("node_modules", "__pycache__", "site-packages")


def transcripts_in(folder: Path) -> list[Path]:
    """The meetings directly in a folder, in the order of their names.

    Beside transcripts, a recording counts once it has been transcribed: that may take an hour.
    """
    named = (path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    # Unlike Path.is_file, isfile answers False for a link that cannot be followed.
    files = filter(os.path.isfile, (path for path in named if not _NOT_A_MEETING.match(path.name)))
    found = [path for path in files if not is_export(path)]
    recordings = _without_transcript(folder, found)
    found += filter(is_transcribed, recordings) if found else recordings
    return sorted(found, key=lambda path: (path.name.casefold(), path.name))


def meetings_under(folder: str, depth: float = inf) -> Iterator[str]:
    """Subfolders too, and by their names alone, so `is_export` is still to be asked of each.

    A recording counts once it has been transcribed. M.notes.md beside M.vtt is about a meeting, and is none.
    """
    for parent, folders, names in os.walk(folder):
        may_descend = parent[len(folder) :].count(os.sep) < depth
        folders[:] = sorted(n for n in folders if may_descend and n[0] != "." and n not in _NO_MEETINGS)
        parts = {name: os.path.splitext(name.lower()) for name in sorted(names)}  # noqa: PTH122
        named = (name for name, (_, suffix) in parts.items() if suffix in SUFFIXES)
        found = [name for name in named if not (_NOT_A_MEETING.match(name) or _CHAT.match(name))]
        stems = {parts[name][0] for name in found}
        found = [n for n in found if not ((side := _SIDE_FILE.fullmatch(parts[n][0])) and side[1] in stems)]
        if any(suffix in RECORDING_SUFFIXES for _, suffix in parts.values()):
            recordings = _without_transcript(Path(parent), map(Path, found))
            found += [path.name for path in recordings if is_transcribed(path)]
        yield from filter(os.path.isfile, (os.path.join(parent, name) for name in found))  # noqa: PTH118


def _without_transcript(folder: Path, transcripts: Iterable[Path]) -> list[Path]:
    written = set(map(meeting_of, transcripts))
    return [path for meeting, path in recordings_in(folder).items() if meeting not in written]


def is_export(path: Path) -> bool:
    """A transcript that we wrote is a meeting still, unless its original lies beside it."""
    try:
        if path.suffix.lower() == ".docx":
            with ZipFile(path) as document, document.open("docProps/core.xml") as properties:
                return b"meetsum-tui" in properties.read(_HEAD)
        with path.open("rb") as file:
            head = file.read(_HEAD).decode("utf-8-sig", "replace").replace("\r\n", "\n")
    except (OSError, KeyError, BadZipFile, RuntimeError, zlib.error):
        return False  # its reader will say what is wrong
    if copy := _COPY.match(head):
        original = path.parent / (copy[1] or copy[2] or "").replace("\\", "")
        return original != path and original.suffix.lower() in SUFFIXES and os.path.isfile(original)  # noqa: PTH113
    is_extract = _BARE_QUOTES.match(head) and (_NAMED_AS_EXPORT.match(path.stem) or _is_sparse(head))
    return bool(is_extract or _EXPORT.match(head) or _is_ranking(head))


def _is_ranking(head: str) -> bool:
    """Of two columns only: with a third, it may be a speaker, a time and what was said."""
    rows = head.split("\n")[:-1] or [head]  # the last may be cut short
    cells = (row.split("\t" if "\t" in row else None) for row in rows if not row.startswith("#"))
    return all(len(row) <= 2 for row in cells) and is_ranking(rows)


def _is_sparse(head: str) -> bool:
    rows = list(filter(None, map(_TEXT_ROW.fullmatch, head.split("\n"))))
    if len(rows) < _FEWEST_ROWS:
        return False
    minutes = ((parse_time(rows[-1][1]) or 0) - (parse_time(rows[0][1]) or 0)) / 60
    return sum(len(row[2].split()) for row in rows) < _SLOWEST_TALK * minutes
