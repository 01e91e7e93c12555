"""Another system's ranking, as id<TAB>score lines."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from meetsum_core.errors import InputError
from meetsum_core.ingest import read_text
from meetsum_core.meeting import Meeting

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Two whole numbers without a tab are two ids, two numbers after an id are its times, and `Name:` is no id.
_SCORED_LINE = re.compile(
    rf"\S+\t *{_NUMBER}(?:\t(?!{_NUMBER}(?:\t|$)).*)?|(?!\d+[, ]+\d+$)[^\s,]+(?<!:)[, ]+{_NUMBER}"
)


def is_ranking(lines: Iterable[str]) -> bool:
    """Whether each line is an id and a score, perhaps with its text. The first may be a heading."""
    first, *rest = [line for line in map(str.strip, lines) if line and line[0] != "#"] or [""]
    return bool(rest or "\t" in first) and all(map(_SCORED_LINE.fullmatch, rest or [first]))


def files_for(path: Path, name: str) -> list[Path]:
    """A file stands for itself; a folder for its files named NAME or NAME.anything."""
    if not path.is_dir():
        return [path]
    named = (file for file in path.iterdir() if f"{file.name}.".lower().startswith(f"{name}.".lower()))
    return sorted(filter(Path.is_file, named))


def read_scores(path: Path, meeting: Meeting) -> dict[str, float]:
    """The meeting's own. One file may hold those of a whole split."""
    files = files_for(path, meeting.name) or files_for(path, Path(meeting.name).stem)
    if len(files) != 1:
        raise InputError(f"{path} should hold one file of scores named for {meeting.name}, not {len(files)}")
    scores = _scores_in(files[0], files[0].stat().st_mtime_ns if files[0].is_file() else None)
    if own := {u.id: scores[u.id] for u in meeting.utterances if u.id in scores}:
        return own
    raise InputError(f"{files[0]} scores no line of {meeting.name}; `transcript --format csv` lists the ids")


@lru_cache(maxsize=1)  # a pipe can be read only once, and a split's file is long
def _scores_in(path: Path, changed: int | None) -> dict[str, float]:
    scores: dict[str, float] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = line.split("\t") if "\t" in line else line.replace(",", " ").split()
        try:
            id_, score = cells[0].strip(), float(cells[1])
        except (ValueError, IndexError):
            if number == 1 and cells[1:]:  # a heading
                continue
            id_, score = "", math.nan
        if not math.isfinite(score):
            raise InputError(f"{path}, line {number}: expected an utterance's id, a tab and a number")
        if scores.setdefault(id_, score) != score:
            raise InputError(f"{path}, line {number}: {id_} has a score already")
    return scores
