"""A user's own summaries and keyword lists."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from meetsum_core.corpus import catalog
from meetsum_core.errors import InputError
from meetsum_core.ingest import read_text
from meetsum_core.meeting import Chapter, Meeting

_CORPUS_ID = re.compile(r"(\w+)\.[A-Z]\.dialog")
_TIMED_LINE = re.compile(r"\s*\d+:\d\d")


@dataclass(frozen=True)
class Summary:
    text: str
    indices: tuple[int, ...] | None = None  # where it is made of a meeting's utterances


def meetings_by_id(path: Path) -> list[str]:
    """The meeting of each corpus id in a file or folder."""
    return [
        match[1] for file in _files_in(path) for id_ in _fields(file)[0] if (match := _CORPUS_ID.match(id_))
    ]


def names_in(path: Path) -> list[str]:
    """What summaries are about: by the corpus ids in a single file, else by the files' names."""
    by_id = [] if path.is_dir() else meetings_by_id(path)
    names = by_id or [file.name.partition(".")[0] for file in _files_in(path)]
    if not names:
        raise InputError(f"{path} holds no files")
    return [entry.name if (entry := catalog.find(name)) else name for name in dict.fromkeys(names)]


def read_summary(path: Path, meeting: Meeting | None) -> Summary:
    """Utterance ids, the JSON of `summarize`, or plain text."""
    ids, text = _fields(path)
    if meeting is None:
        if any(map(_CORPUS_ID.match, ids)):
            raise InputError(f"{path} holds utterance ids; name their meeting as a SOURCE")
        return Summary(text)
    positions = {utterance.id: index for index, utterance in enumerate(meeting.utterances)}
    if ids and 2 * sum(id_ in positions or bool(_CORPUS_ID.match(id_)) for id_ in ids) <= len(ids):
        return Summary(text)
    # One file may hold the ids of a whole split.
    own_name = {match[1] for id_ in positions if (match := _CORPUS_ID.match(id_))}
    own = [id_ for id_ in ids if not (match := _CORPUS_ID.match(id_)) or match[1] in own_name]
    if ids and not own:
        raise InputError(f"{path} holds no utterance id of {meeting.name}")
    if unknown := next((id_ for id_ in own if id_ not in positions), None):
        raise InputError(f"{path}: {meeting.name} has no utterance with the id {unknown!r}")
    indices = tuple(sorted({positions[id_] for id_ in own}))
    return Summary(" ".join(meeting.utterances[index].text for index in indices), indices)


def read_keyword_lists(path: Path, meeting: Meeting) -> list[tuple[Chapter, Sequence[str]]]:
    """`H:MM:SS keyword, keyword` for each topic; without times, the whole meeting's keywords."""
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path} holds no keywords")
    if not _TIMED_LINE.match(text):
        return [(Chapter(0), [text])]
    from meetsum_core.ingest import read_agenda

    return [(Chapter(chapter.first), [chapter.title or ""]) for chapter in read_agenda(path, meeting)]


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.iterdir() if file.is_file() and not file.name.startswith("."))


def _fields(path: Path) -> tuple[list[str], str]:
    """What would be its ids if the file held ids, and its text if it did not."""
    text = read_text(path)
    if not re.match(r'\s*(\{|\[\s*[{"])', text):
        first_columns = (line.partition("\t")[0] for line in text.split("\n"))
        return " ".join(first_columns).replace(",", " ").split(), text
    try:
        document = json.loads(text)
        items = document["summary"] if isinstance(document, dict) else document
        if isinstance(items, str):
            return items.split(), items
        lines = [item if isinstance(item, dict) else {"id": item, "text": item} for item in items]
        return [str(line.get("id")) for line in lines], " ".join(str(line.get("text", "")) for line in lines)
    except json.JSONDecodeError:
        return text.split(), text  # a transcript may open with a {marker}
    except (LookupError, TypeError, RecursionError) as error:
        raise InputError(f'{path} is JSON without a "summary" list of ids or lines') from error
