"""A labels file holds a meeting's minutes, tied to its lines, which are numbered from 1.

In a labelled folder, each M.tsv or other transcript has its M.labels.json beside it.
"""

import csv
import os
from glob import escape
from pathlib import Path

from msgspec import DecodeError, Struct, json

from meetsum_core.errors import InputError
from meetsum_core.ingest import SUFFIXES, read_file, read_text
from meetsum_core.meeting import Meeting
from meetsum_core.results import Kind

_LABELS = ".labels.json"


class LabelledItem(Struct, frozen=True, omit_defaults=True):
    text: str
    lines: tuple[int, ...]  # the key line first
    owner: str | None = None
    due: str | None = None
    by: int | None = None  # of a withdrawn item: the line that takes it back


class LabelledTopic(Struct, frozen=True):
    first: int
    title: str
    business: bool = True


class LabelledQuestion(Struct, frozen=True):
    question: str
    answer: str | None = None
    lines: tuple[int, ...] = ()  # empty for a question about something that was never said


class Labels(Struct, frozen=True):
    labelled_by: str
    summary: str = ""
    topics: tuple[LabelledTopic, ...] = ()
    points: tuple[LabelledItem, ...] = ()
    decisions: tuple[LabelledItem, ...] = ()
    actions: tuple[LabelledItem, ...] = ()
    problems: tuple[LabelledItem, ...] = ()
    withdrawn: tuple[LabelledItem, ...] = ()
    questions: tuple[LabelledQuestion, ...] = ()

    def of(self, kind: Kind) -> tuple[LabelledItem, ...]:
        items: tuple[LabelledItem, ...] = getattr(self, kind.section)
        return items


class LabelledFile(Struct, frozen=True):
    name: str  # its path in the folder, without a suffix
    split: str | None  # as the folder's manifest.tsv gives it
    transcript: Path

    @property
    def labels_path(self) -> Path:
        return self.transcript.with_suffix(_LABELS)

    def meeting(self) -> Meeting:
        return read_file(self.transcript)

    def labels(self, meeting: Meeting) -> Labels:
        try:
            labels = json.decode(read_text(self.labels_path), type=Labels)
        except DecodeError as error:
            raise InputError(f"{self.labels_path} is no labels file: {error}") from None
        items = [*(item for kind in Kind for item in labels.of(kind)), *labels.withdrawn]
        numbers = [
            *(number for item in items for number in (*(item.lines or (0,)), item.by or 1)),
            *(number for question in labels.questions for number in question.lines),
            *(topic.first for topic in labels.topics),
        ]
        if not all(1 <= number <= len(meeting.utterances) for number in numbers):
            raise InputError(f"{self.labels_path} names a line that {self.transcript.name} does not have")
        return labels


def holds_labels(folder: str) -> bool:
    return os.path.isdir(folder) and any(Path(folder).rglob(f"*{_LABELS}"))  # noqa: PTH112


def labelled_files(folder: Path, *, with_unlabelled: bool = False) -> list[LabelledFile]:
    """At any depth. The unlabelled meetings are those that only a manifest.tsv lists."""
    manifest = folder / "manifest.tsv"
    rows = csv.DictReader(read_text(manifest).splitlines(), delimiter="\t") if manifest.is_file() else ()
    splits = {row.get("meeting") or "": row.get("split") for row in rows}
    names = set(splits if with_unlabelled else ())
    for path in folder.rglob(f"*{_LABELS}"):
        names.add(path.relative_to(folder).as_posix().removesuffix(_LABELS))
    return [LabelledFile(name, splits.get(name), _transcript(folder / name)) for name in sorted(names)]


def _transcript(stem: Path) -> Path:
    for path in sorted(stem.parent.glob(f"{escape(stem.name)}.*")):
        if path.stem == stem.name and path.suffix.lower() in SUFFIXES:
            return path
    raise InputError(f"{stem}{_LABELS} has no transcript of the same name beside it")
