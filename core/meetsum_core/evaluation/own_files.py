"""A user's own summaries, keywords and topic boundaries."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from meetsum_core.corpus import catalog
from meetsum_core.errors import InputError
from meetsum_core.evaluation.baselines import fill
from meetsum_core.ingest import read_agenda, read_text
from meetsum_core.ingest.scores import files_for, is_ranking
from meetsum_core.meeting import Meeting
from meetsum_core.settings import Size
from meetsum_core.text.words import count_words

_CORPUS_ID = re.compile(r"\b(\w+)\.[A-Z]\.dialog")
_TIMED_LINE = re.compile(r"^\W*\d+:\d\d", re.MULTILINE)


@dataclass(frozen=True)
class SummaryText:
    pieces: dict[int, str]  # in the order given: lines by their place in the meeting, or else bare words
    is_placed: bool = True

    @property
    def text(self) -> str:
        return " ".join(self.pieces[place] for place in sorted(self.pieces))

    @property
    def words(self) -> int:
        return count_words(self.text)

    def cut(self, size: Size) -> "SummaryText":
        """Its start, up to a number of words or lines."""
        sizes = np.array([*map(count_words, self.pieces.values())], dtype=np.intp)
        kept = fill(np.arange(len(sizes)), sizes, size)
        if len(kept) == np.count_nonzero(sizes):
            return self
        return replace(self, pieces=dict(list(self.pieces.items())[: kept[-1] + 1]))


def meetings_by_id(path: Path) -> list[str]:
    """The meeting of each corpus id in a file or folder."""
    return [name for file in _files_in(path) for name in _CORPUS_ID.findall(read_text(file))]


def names_in(path: Path) -> list[str]:
    """What a system's files are about: by the corpus ids in a single file, else by the files' names."""
    by_id = [] if path.is_dir() else meetings_by_id(path)
    names = by_id or [file.name.partition(".")[0] for file in _files_in(path)]
    if not names:
        raise InputError(f"{path} holds no files")
    return [entry.name if (entry := catalog.find(name)) else name for name in dict.fromkeys(names)]


def files_of(paths: Sequence[Path], name: str) -> list[Path]:
    files = [file for path in paths for file in files_for(path, name)]
    if paths and not files:
        raise InputError(f"{paths[0]} holds no file named {name}.*")
    return files


def file_of(path: Path, name: str) -> Path:
    file, *more = files_of([path], name)
    if more:
        raise InputError(f"{path} holds several files named {name}.*; keep one for each meeting")
    return file


def read_summary(path: Path, meeting: Meeting | None, texts: Sequence[str] = ()) -> SummaryText:
    content = read_text(path)
    if is_ranking(content.split("\n")):
        raise InputError(f"{path} holds scores: a ranking is no reference, and needs its meeting as a SOURCE")
    return parse_summary(content, path, meeting, texts)


def parse_summary(content: str, path: Path, meeting: Meeting | None, texts: Sequence[str]) -> SummaryText:
    """Utterance ids, the JSON of `summarize`, or plain text. A bare id stands for its line of `texts`."""
    lines, text = _lines(content, path)
    known = {utterance.id for utterance in meeting.utterances} if meeting else set()
    are_ids = not lines or 2 * sum(id_ in known or bool(_CORPUS_ID.match(id_)) for id_ in lines) > len(lines)
    if are_ids and meeting is None and None in lines.values():
        raise InputError(f"{path} holds utterance ids; name their meeting as a SOURCE")
    if not are_ids or meeting is None:
        return SummaryText(dict(enumerate(text.split())), is_placed=False)
    places = _positions(path, list(lines), meeting)
    whole = {index: texts[index] for index in places.values()}
    held = whole | {index: words for id_, index in places.items() if (words := lines[id_]) is not None}
    # Scraps of lines would earn the whole lines' DA-F at a fraction of their length.
    return SummaryText(held, is_placed=2 * SummaryText(held).words >= SummaryText(whole).words)


def read_topics(path: Path, meeting: Meeting, *, may_be_one: bool = False) -> dict[int, list[str]]:
    """Each topic's first utterance, in order, with its keywords.

    From the JSON of `keywords`, or from lines that start with a time or an id. Else it `may_be_one`.
    """
    text = read_text(path).strip()
    if not text:
        raise InputError(f"{path} is empty")
    rows = {line.split()[0]: "".join(line.split(maxsplit=1)[1:]) for line in text.split("\n") if line.strip()}
    if text.startswith("{"):
        try:
            topics = json.loads(text)["topics"]
            rows = {str(t["first"]): ",".join(word["text"] for word in t.get("keywords", ())) for t in topics}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f'{path} is not JSON with a list of "topics", as `keywords` prints') from error
    elif not (_CORPUS_ID.match(text) or rows.keys() <= {utterance.id for utterance in meeting.utterances}):
        if may_be_one and not _TIMED_LINE.search(text):
            return {0: _keywords(text)}
        return {chapter.first: _keywords(chapter.title or "") for chapter in read_agenda(path, meeting)}
    places = _positions(path, list(rows), meeting)
    return dict(sorted(({0: []} | {index: _keywords(rows[id_]) for id_, index in places.items()}).items()))


def _keywords(text: str) -> list[str]:
    return [keyword for keyword in map(str.strip, re.split(r"[,;\t\n]", text)) if keyword]


def _positions(path: Path, ids: Sequence[str], meeting: Meeting) -> dict[str, int]:
    """Of the meeting's own ids. One file may hold those of a whole split."""
    positions = {utterance.id: index for index, utterance in enumerate(meeting.utterances)}
    own_name = {match[1] for id_ in positions if (match := _CORPUS_ID.match(id_))}
    own = [id_ for id_ in ids if not (match := _CORPUS_ID.match(id_)) or match[1] in own_name]
    if ids and not own:
        raise InputError(f"{path} holds no utterance id of {meeting.name}")
    if unknown := next((id_ for id_ in own if id_ not in positions), None):
        raise InputError(f"{path}: {meeting.name} has no utterance with the id {unknown!r}")
    return {id_: positions[id_] for id_ in own}


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.iterdir() if file.is_file() and not file.name.startswith("."))


def _lines(text: str, path: Path) -> tuple[dict[str, str | None], str]:
    """What would be its ids, each with any words that it is given; and its text if they are no ids."""
    if not re.match(r'\s*(\{|\[\s*[{"])', text):
        cells = [line.split("\t") for line in text.split("\n")]
        given = {row[0].strip(): row[1] for row in cells if len(row) == 2 and row[1].strip()}
        return {id_: given.get(id_) for row in cells for id_ in row[0].replace(",", " ").split()}, text
    try:
        document = json.loads(text)
        items = document["summary"] if isinstance(document, dict) else document
        if isinstance(items, str):
            return dict.fromkeys(items.split()), items
        lines = [item if isinstance(item, dict) else {"id": item} for item in items]
        said = (line.get("text", line.get("id", "")) for line in lines)
        words = {str(line.get("id")): str(line["text"]) if "text" in line else None for line in lines}
        return words, " ".join(map(str, said))
    except json.JSONDecodeError:
        return dict.fromkeys(text.split()), text  # a transcript may open with a {marker}
    except (LookupError, TypeError, RecursionError) as error:
        raise InputError(f'{path} is JSON without a "summary" list of ids or lines') from error
