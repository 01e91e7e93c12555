"""The meetings that the parts over the encoder are fitted on. On its own it is too sure of itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from meetsum_core.analysis import Analysis
from meetsum_core.corpus import catalog
from meetsum_core.corpus.labelled_folder import LabelledFile, labelled_files
from meetsum_core.corpus.labels import Labels
from meetsum_core.errors import InputError
from meetsum_core.models import Models
from meetsum_core.training.data import Labelled, labelled
from meetsum_core.training.splits import held_out_corpus_names, held_out_teams, is_real_training, team_of


@dataclass(frozen=True)
class Calibration:
    folders: Sequence[Path]
    models: Models
    with_corpora: bool

    @property
    def names(self) -> list[str]:
        return [*(file.name for file in self._files), *self._corpus_names]

    @cached_property
    def labelled(self) -> list[tuple[Analysis, Labels]]:
        meetings = ((file, file.meeting()) for file in self._files)
        return [(Analysis(meeting, models=self.models), file.labels(meeting)) for file, meeting in meetings]

    @property
    def has_questions(self) -> bool:
        return any(labels.questions for _, labels in self.labelled)

    @cached_property
    def annotated(self) -> list[tuple[str, Labelled]]:
        """Each with its corpus."""
        corpora = {entry.name: entry.corpus for entry in catalog.entries()}
        names = self._corpus_names
        return list(zip(map(corpora.__getitem__, names), labelled(names, self.models), strict=True))

    @property
    def _corpus_names(self) -> list[str]:
        return held_out_corpus_names() if self.with_corpora else []

    @cached_property
    def _files(self) -> list[LabelledFile]:
        seen = self.models.fitted_on("encoder") | self.models.fitted_on("reranker")
        files = [file for folder in self.folders for file in labelled_files(folder) if is_real_training(file)]
        if any(file.name in seen for file in files):
            teams = held_out_teams(files)
            files = [file for file in files if team_of(file) in teams and file.name not in seen]
        if not files:
            raise InputError("found no M.labels.json of a real meeting that the encoder has not seen")
        return files
