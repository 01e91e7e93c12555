"""The corpus meetings as the trainers read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.annotations import Annotations
from meetsum_core.common.arrays import Bools
from meetsum_core.corpus import catalog
from meetsum_core.models import Models
from meetsum_core.settings import Settings
from meetsum_core.sources import open_source

HUMAN = Settings(transcript="human")
ONE_BEST = Settings(transcript="asr", nbest=1)


@dataclass(frozen=True)
class Labelled:
    analysis: Analysis
    annotations: Annotations

    @property
    def sides(self) -> tuple[Settings, ...]:
        return (HUMAN, ONE_BEST) if self.analysis.meeting.asr else (HUMAN,)

    @property
    def in_summary(self) -> Bools:
        linked = [index for reference in self.annotations.references for index in reference.utterances]
        return np.isin(np.arange(len(self.analysis.meeting.utterances)), linked)


def fitting_names(corpus: str | None, *splits: str) -> list[str]:
    """The meetings of some splits that a shipped model may see."""
    return [name for name in catalog.names(corpus, *splits) if name != catalog.SHOWCASE]


def labelled(names: Sequence[str], models: Models, lists: Path | None = None) -> Iterator[Labelled]:
    for name in names:
        source = open_source(name, asr=lists and lists / f"{name}.nbest", models=models)
        yield Labelled(Analysis(source.meeting, models=models), source.annotations or Annotations("nobody"))
