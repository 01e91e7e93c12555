"""What the experiments share: ICSI meetings that are opened once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import HUMAN, ONE_BEST, Case, Conditions
from meetsum_core.evaluation.report import Table
from meetsum_core.experiments import TITLES
from meetsum_core.models import SHIPPED
from meetsum_core.settings import Settings

NO_ASR = "the NXT files hold no recognizer output; `meetsum-tui data fetch icsi` gets the files that do"


class Study:
    def __init__(self, conditions: Conditions, experiments: Sequence[str], progress: Progress) -> None:
        self.conditions = conditions
        self.progress = progress
        self.experiment = ""  # the one at work
        self._experiments = experiments
        self._cases: dict[tuple[str, Conditions], Case] = {}
        self._fetched: dict[str, MissingDataError | None] = {}  # so that a dead network is tried only once

    def each(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Reports each meeting as the work reaches it."""
        done = self._experiments.index(self.experiment)
        for case in cases:
            self.progress(f"{self.experiment}, {case.name}", done, len(self._experiments))
            yield case

    def table(self, *notes: str, title_end: str = "") -> Table:
        """An empty one, for the experiment at work to fill."""
        return Table(self.experiment, TITLES[self.experiment] + title_end, list(notes))

    def split(self, *splits: str) -> list[Case]:
        """ICSI meetings with the corpus's own ASR."""
        for split in splits:
            if split not in self._fetched:
                try:
                    self.conditions.fetch(catalog.names("icsi", split), self.progress)
                    self._fetched[split] = None
                except MissingDataError as error:
                    self._fetched[split] = error
            if failure := self._fetched[split]:
                raise failure
        corpus_asr = replace(self.conditions, lists=None)
        return [self.case(name, corpus_asr) for name in catalog.names("icsi", *splits)]

    def sides(self, *splits: str) -> dict[str, Settings]:
        has_asr = all(case.meeting.asr for case in self.split(*splits))
        return {"Human": HUMAN, "ASR": ONE_BEST} if has_asr else {"Human": HUMAN}

    def case(self, name: str, conditions: Conditions) -> Case:
        if (name, conditions) not in self._cases:
            # Training meetings are only counted and fitted on, so the shipped word statistics serve them.
            is_train = conditions.lists is None and name in catalog.names("icsi", "train")
            self._cases[name, conditions] = Case(name, conditions, SHIPPED if is_train else None)
        return self._cases[name, conditions]
