"""A meeting made ready for scoring or fitting: what the system sees, and what it is measured against."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.annotations import Annotations
from meetsum_core.common.arrays import Bools
from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog
from meetsum_core.corpus.copies import as_captions, as_pause_segments
from meetsum_core.corpus.download import ensure_meetings
from meetsum_core.corpus.nxt import meeting_names
from meetsum_core.errors import InputError, MissingDataError
from meetsum_core.meeting import Meeting
from meetsum_core.models import Models
from meetsum_core.settings import Settings
from meetsum_core.sources import open_source

HUMAN = Settings(transcript="human")
ONE_BEST = Settings(transcript="asr", nbest=1)


class SeenMeetingError(InputError):
    """A model that cannot be refitted has seen what it would be scored on."""


@dataclass(frozen=True)
class Conditions:
    """Where meetings come from, and the form in which the system gets them."""

    held_out: Callable[[str, str | None], Models]  # training.held_out.models_for(meeting, fitted_on)
    nxt: Path | None = None
    lists: Path | None = None  # a folder of M.nbest files, to take the place of the corpus ASR
    fitted_on: str | None = None  # a corpus: the only one that the models may have seen
    captions: str | None = None  # one of evaluation.CAPTIONS
    pauses: bool = False  # pause-based segments in place of DAs
    models: Models | None = None  # the user's own, in place of held-out ones

    def __post_init__(self) -> None:
        if self.lists and not any(self.lists.glob("*.nbest")):
            raise InputError(f"{self.lists} is not a folder of M.nbest files, such as Bmr013.nbest")

    def list_file(self, name: str) -> Path | None:
        path = self.lists and self.lists / f"{Path(name).stem}.nbest"
        return path if path and path.is_file() else None

    def reads_from_nxt(self, name: str) -> bool:
        """The corpus files come first, since only they hold ASR, questions and three references."""
        entry = catalog.find(name)
        return self.nxt is not None and not (entry and entry.on_disk)

    def fetch(self, names: Iterable[str], progress: Progress) -> None:
        """Meetings that cannot be downloaded are no fault if the NXT files hold them."""
        entries = list(filter(None, map(catalog.find, names)))
        in_nxt = meeting_names(self.nxt) if self.nxt else []
        try:
            ensure_meetings(entries, progress)
        except MissingDataError:
            if not all(entry.on_disk or entry.name in in_nxt for entry in entries):
                raise


class Case:
    def __init__(self, name: str, conditions: Conditions, models: Models | None = None) -> None:
        """`name` is any SOURCE. By default the models are ones that have not seen it."""
        self.name = _known_name(Path(name).stem, conditions.nxt)
        self.conditions = conditions
        self.models = models or conditions.models or conditions.held_out(self.name, conditions.fitted_on)
        nxt = conditions.nxt if conditions.reads_from_nxt(name) else None
        self.source = open_source(name, asr=conditions.list_file(self.name), nxt=nxt, models=self.models)
        self.meeting = self.source.meeting  # as the annotators saw it; their positions refer to this
        self.sides = (HUMAN, ONE_BEST) if self.meeting.asr else (HUMAN,)
        self.seen, self._origins = _as_seen(self.meeting, conditions)  # as the system sees it
        self.analysis_with = cache(partial(Analysis, self.seen, models=self.models))

    @property
    def analysis(self) -> Analysis:
        return self.analysis_with(chapters=None)

    @property
    def annotations(self) -> Annotations:
        return self.source.annotations or Annotations("nobody")

    @property
    def in_summary(self) -> Bools:
        """For each utterance of `meeting`, whether any reference holds it."""
        linked = [index for reference in self.annotations.references for index in reference.utterances]
        return np.isin(np.arange(len(self.meeting.utterances)), linked)

    def release(self) -> None:
        """Frees what the analyses have computed."""
        self.analysis_with.cache_clear()

    def original(self, seen: Iterable[int]) -> list[int]:
        """The positions in `meeting` of some utterances of `seen`."""
        return [index for place in seen for index in self._origins[place]]

    def seen_from(self, index: int) -> int:
        """The first utterance of `seen` that starts at or after a position in `meeting`."""
        return bisect_left(self._origins, index, key=lambda origin: origin[0])


def _as_seen(meeting: Meeting, conditions: Conditions) -> tuple[Meeting, Sequence[tuple[int, ...]]]:
    """With the positions that each of its utterances was made of."""
    if conditions.pauses:
        return as_pause_segments(meeting)
    if form := conditions.captions:
        speakers, times = form in ("full", "no-times"), form in ("full", "no-speakers")
        return as_captions(meeting, speakers=speakers, times=times)
    return meeting, [(index,) for index in range(len(meeting.utterances))]


def _known_name(name: str, nxt: Path | None) -> str:
    """As the catalog or the NXT files spell it, if they hold it."""
    if entry := catalog.find(name):
        return entry.name
    in_nxt = meeting_names(nxt) if nxt else ()
    return next((known for known in in_nxt if known.lower() == name.lower()), name)


def provenance(case: Case, on_asr: bool) -> Iterator[str]:
    """What a reader must know about the input behind a score."""
    conditions = case.conditions
    if on_asr and conditions.lists:
        real = "Lists from tools/speak_and_decode.py are real recognizer output on synthetic speech."
        yield f"ASR: the n-best lists in {conditions.lists.resolve().name}/. {real}"
    elif on_asr and case.meeting.asr:
        yield f"ASR: {case.meeting.asr.origin}."
        if case.meeting.asr.derived:
            yield "The trim uses the human text, so scores on this ASR are somewhat optimistic."
    if case.source.kind == "corpus" and conditions.reads_from_nxt(case.name):
        yield "Read from the NXT files, which hold one reference a meeting, no ASR and no QMSum labels."
    if conditions.captions:
        scoring = "A sentence is scored as the dialogue acts that it was made of."
        yield f"Input: synthetic captions ({conditions.captions}) made from the human transcript. {scoring}"
    if conditions.pauses:
        yield "Input: pause-based segments, each scored as the dialogue acts that it joins."
    own = conditions.models
    if own and any(case.name in own.fitted_on(file.stem) for file in own.folder.glob("*.npz")):
        yield f"The models in {own.folder} have seen meetings scored here, which flatters them."
    elif own:
        yield f"Models: those in {own.folder}, and the shipped ones for the rest."
    if conditions.fitted_on:
        yield f"Models fitted on {conditions.fitted_on.upper()} alone."
