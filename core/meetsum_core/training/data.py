"""The meetings that each part is fitted on. Some are kept from the encoder, to fit what reads it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from zlib import crc32

from meetsum_core.analysis import Analysis
from meetsum_core.annotations import Passage
from meetsum_core.corpus import catalog
from meetsum_core.corpus.labels import LabelledFile, LabelledItem, LabelledQuestion, Labels, labelled_files
from meetsum_core.errors import InputError
from meetsum_core.evaluation.cases import Case, Conditions
from meetsum_core.models import Models

Lines = tuple[int, ...]  # utterance positions
_HELD_OUT = 0.17  # of the labelled meetings
_GALLEY = "Bed011 Bmr009 Bmr010 Bmr011 Bmr012 Bmr014 Bmr018 Bmr024 Bmr026 Bmr027 Bro007".split()


def lines_of(marked: LabelledItem | LabelledQuestion | Passage) -> Lines:
    if isinstance(marked, Passage):
        return tuple(line for first, last in marked.spans for line in range(first, last + 1))
    return tuple(number - 1 for number in marked.lines)


def open_cases(
    names: Iterable[str], models: Models, lists: Path | None = None, nxt: Path | None = None
) -> Iterator[Case]:
    conditions = Conditions(lambda *_: models, nxt, lists)
    return (Case(name, conditions) for name in names)


def team_of(file: LabelledFile) -> str:
    """A series of meetings shares its name up to the first digit."""
    return re.split(r"\d", file.name)[0]


def is_real_training(file: LabelledFile) -> bool:
    return file.split not in ("test", "synthetic", "corpus") and file.labels_path.is_file()


def _held_out_teams(files: Sequence[LabelledFile]) -> set[str]:
    """Whole teams from each folder, to stand for people whom the encoder has never heard."""
    folders: defaultdict[Path, Counter[str]] = defaultdict(Counter)
    for file in filter(is_real_training, files):
        folders[file.transcript.parent][team_of(file)] += 1
    teams: set[str] = set()
    for sizes in folders.values():
        room = _HELD_OUT * sizes.total()
        for team in sorted(sizes, key=lambda team: crc32(team.encode())):
            if sizes[team] <= room:
                teams.add(team)
                room -= sizes[team]
    return teams


def files_to_learn(folders: Sequence[Path], *, by_encoder: bool) -> list[LabelledFile]:
    """The encoder and the reranker are kept from the same teams. Only the encoder reads unlabelled files."""
    files = [file for folder in folders for file in labelled_files(folder, with_unlabelled=by_encoder)]
    held_out = _held_out_teams(files)
    if by_encoder and not held_out:
        raise InputError(
            "too few labelled meetings: some whole series of them must be left to fit the rest on"
        )
    return [file for file in files if file.split != "test" and team_of(file) not in held_out]


def held_out_corpus_names() -> list[str]:
    """Of the train splits: every eighth AMI team, and the meetings that topics are tested on."""
    teams = sorted({catalog.team(name) for name in catalog.names("ami", "train")})[::8]
    return [name for name in catalog.names(None, "train") if name in _GALLEY or catalog.team(name) in teams]


@dataclass(frozen=True)
class Calibration:
    """The meetings that the parts over the encoder are fitted on. On its own it is too sure of itself."""

    folders: Sequence[Path]
    models: Models
    corpus_names: Sequence[str] = ()

    @cached_property
    def files(self) -> list[LabelledFile]:
        seen = self.models.fitted_on("encoder") | self.models.fitted_on("reranker")
        files = [file for folder in self.folders for file in labelled_files(folder) if is_real_training(file)]
        if any(file.name in seen for file in files):
            teams = _held_out_teams(files)
            files = [file for file in files if team_of(file) in teams and file.name not in seen]
        if not files:
            raise InputError("found no M.labels.json of a real meeting that the encoder has not seen")
        return files

    @cached_property
    def labelled(self) -> list[tuple[Analysis, Labels]]:
        meetings = ((file, file.meeting()) for file in self.files)
        return [(Analysis(meeting, models=self.models), file.labels(meeting)) for file, meeting in meetings]

    @property
    def has_questions(self) -> bool:
        return any(labels.questions for _, labels in self.labelled)

    @cached_property
    def annotated(self) -> list[Case]:
        return list(open_cases(self.corpus_names, self.models))
