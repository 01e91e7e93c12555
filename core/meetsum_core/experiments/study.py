"""What the experiments share: ICSI meetings that are opened once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from meetsum_core.common.arrays import Bools
from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog, nxt
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import Case, Conditions, provenance
from meetsum_core.models import SHIPPED
from meetsum_core.settings import DEPTHS, Settings
from meetsum_core.training.data import HUMAN, ONE_BEST, Labelled

_NO_ASR = "the NXT files hold no recognizer output; `meetsum-tui data fetch icsi` gets the files that do"


class Study:
    def __init__(self, conditions: Conditions, progress: Progress | None) -> None:
        self._conditions = conditions
        self._corpus_asr = replace(conditions, lists=None)
        self._progress = progress
        self._cases: dict[tuple[str, Conditions], Case] = {}
        self._fetched: dict[str, MissingDataError | None] = {}  # so that a dead network is tried only once
        self.step = "", 0, 1  # the experiment at work, how many are done, and of how many

    def each(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Reports each meeting as the work reaches it."""
        name, done, total = self.step
        for case in cases:
            if self._progress:
                self._progress(f"{name}, {case.name}", done, total)
            yield case

    @property
    def nxt(self) -> Path:
        path = self._conditions.nxt
        if not (path and catalog.SHOWCASE in nxt.meeting_names(path)):
            raise MissingDataError(f"the ICSI speaker data is missing: {nxt.WHERE_TO_GET}.")
        return path

    def split(self, *splits: str) -> list[Case]:
        """ICSI meetings with the corpus's own ASR."""
        for split in splits:
            if split not in self._fetched:
                try:
                    self._conditions.fetch(catalog.names("icsi", split), self._progress)
                    self._fetched[split] = None
                except MissingDataError as error:
                    self._fetched[split] = error
            if failure := self._fetched[split]:
                raise failure
        return [self._case(name, self._corpus_asr) for name in catalog.names("icsi", *splits)]

    def sides(self, *splits: str) -> dict[str, Settings]:
        has_asr = all(case.meeting.asr for case in self.split(*splits))
        return {"Human": HUMAN, "ASR": ONE_BEST} if has_asr else {"Human": HUMAN}

    def lists(self) -> dict[str, list[Case]]:
        """The dev and test meetings with `real` n-best lists, if there is a folder, and `derived` ones."""
        splits = "dev", "test"
        listed = [entry.name for entry in catalog.entries() if self._conditions.list_file(entry.name)]
        names = [name for name in catalog.names("icsi", *splits) if name in listed] or listed
        self._conditions.fetch(names, self._progress)
        kinds = {"real": [self._case(name, self._conditions) for name in names]} if names else {}
        try:
            if "ASR" not in self.sides(*splits):
                raise MissingDataError(f"{_NO_ASR}, or give --lists FOLDER.")
            kinds["derived"] = self.split(*splits)
        except MissingDataError:
            if not kinds:
                raise
        return kinds

    def in_segments(self, case: Case) -> Case:
        return self._case(case.name, replace(case.conditions, pauses=True))

    def notes_on_lists(self, kind: str, cases: Sequence[Case]) -> list[str]:
        notes = provenance(cases[0], on_asr=True)
        if kind == "derived" and not self._conditions.lists:
            notes.append(
                "Not run on real lists: the paper's are not public. tools/speak_and_decode.py makes some for "
                "any corpus meeting; name their folder with --lists."
            )
        return notes

    def _case(self, name: str, conditions: Conditions) -> Case:
        if (name, conditions) not in self._cases:
            # Training meetings are only counted and fitted on, so the shipped word statistics serve them.
            is_train = conditions.lists is None and name in catalog.names("icsi", "train")
            self._cases[name, conditions] = Case(name, conditions, SHIPPED if is_train else None)
        return self._cases[name, conditions]


def depths_of(cases: Sequence[Case]) -> list[int]:
    """The paper's steps, as far as the lists go."""
    deepest = max(case.meeting.asr.depth for case in cases if case.meeting.asr)
    return sorted({min(depth, max(deepest, 2)) for depth in (*DEPTHS, deepest)})


def notes_on_sides(cases: Sequence[Case], sides: dict[str, Settings]) -> list[str]:
    return provenance(cases[0], on_asr=True) + ([] if "ASR" in sides else [f"Not run on ASR: {_NO_ASR}."])


def in_summary(case: Case) -> Bools:
    return Labelled(case.analysis, case.annotations).in_summary
