"""An open meeting, and everything that the screen shows of it under one choice of settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from meetsum_core.annotations import Annotations, Reference
from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError
from meetsum_core.evaluation.summary_scores import SummaryScorer, SummaryScores
from meetsum_core.results import Item, Minutes, Topic, Written
from meetsum_core.settings import Curation, Settings, Size
from meetsum_core.speech import Arrivals
from meetsum_core.store.edits import Edits
from meetsum_core.view import View
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import OpenRequest

_KEPT_FRAMES = 16


@dataclass(frozen=True)
class Choice:
    settings: Settings
    side_by_side: bool = False
    whole_size: Size | None = None  # the summary's size before a question, which comes back after it

    @property
    def sides(self) -> tuple[Settings, ...]:
        if self.side_by_side:
            return replace(self.settings, transcript="human"), replace(self.settings, transcript="asr")
        return (self.settings,)

    def changed(self, **settings: object) -> "Choice":
        return replace(self, settings=replace(self.settings, **settings))  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False)
class Frame:
    """Computed whole, off the UI thread, so that no two panes ever show different settings."""

    choice: Choice
    views: tuple[View, ...]  # one for each transcript on screen; topics and minutes are the first one's
    summary: tuple[int, ...]  # the lines that any of the views chose, in meeting order
    spoken: Sequence[int]  # the lines with words, on screen or in the human text; not laughs and noises
    # The first frame is painted without these.
    topics: tuple[Topic, ...] = ()
    findings: Mapping[int, str] = field(default_factory=dict)  # line -> decision, action or problem
    scores: tuple[SummaryScores, ...] = ()
    labelled_by: str | None = None
    trained_on: bool = False
    word_error_rate: float | None = None

    @property
    def view(self) -> View:
        return self.views[0]


def sections(minutes: Minutes) -> Iterable[tuple[str, tuple[Item, ...]]]:
    return ("decision", minutes.decisions), ("action", minutes.actions), ("problem", minutes.problems)


class Session:
    def __init__(
        self, request: OpenRequest, progress: Progress | None = None, arrivals: Arrivals | None = None
    ) -> None:
        self.request = request
        self.source, self.analysis = open_meeting(request, progress, arrivals)
        self.meeting = self.source.meeting
        self.edits = Edits(self.meeting)
        self.written: Written | None = None
        self._spoken: dict[tuple[str, ...], list[int]] = {}
        applied = self.analysis.view(request.settings).settings
        self.first_frame = self._summarize(Choice(applied), self.edits.curation)
        self._curation = self.edits.curation
        self._frames = lru_cache(_KEPT_FRAMES)(
            lambda choice: self._complete(self._summarize(choice, self._curation))
        )
        self.why_no_references = "This meeting has no reference summary."
        self._trained_on: dict[str, bool] = {}

    @property
    def name_to_reopen(self) -> str | None:
        if self.source.kind == "file" and self.source.path and self.source.path.is_file():
            return str(self.source.path.absolute())
        return self.meeting.name if self.source.kind in ("corpus", "sample") else None

    @cached_property
    def annotations(self) -> Annotations | None:
        """Those that cannot be read cost the scores and the overlay, and nothing else."""
        try:
            return self.source.annotations
        except InputError as error:
            self.why_no_references = str(error)
            return None

    @property
    def references(self) -> tuple[Reference, ...]:
        return self.annotations.references if self.annotations else ()

    @cached_property
    def scorer(self) -> SummaryScorer | None:
        if not (self.annotations and self.references):
            return None
        return SummaryScorer(self.meeting, self.annotations)

    def frame(self, choice: Choice, curation: Curation) -> Frame:
        if curation != self._curation:
            self._curation = curation
            self._frames.cache_clear()
        return self._frames(choice)

    def _summarize(self, choice: Choice, curation: Curation) -> Frame:
        views = tuple(self.analysis.view(settings, curation) for settings in choice.sides)
        summary = tuple(sorted({index for view in views for index in view.chosen}))
        return Frame(choice, views, summary, self._spoken_on(views))

    def _spoken_on(self, views: tuple[View, ...]) -> Sequence[int]:
        sides = tuple(view.settings.transcript for view in views)
        if sides not in self._spoken:
            lines = zip(self.meeting.utterances, *(view.texts for view in views), strict=True)
            self._spoken[sides] = [n for n, (said, *texts) in enumerate(lines) if said.text or any(texts)]
        return self._spoken[sides] or range(len(self.meeting.utterances))

    def _complete(self, frame: Frame) -> Frame:
        findings: dict[int, str] = {}
        for kind, items in sections(frame.view.minutes):
            for item in items:
                earlier = findings.get(item.line.index)
                findings[item.line.index] = f"{earlier}, {kind}" if earlier else kind
        shows_asr = frame.views[-1].settings.transcript == "asr"
        frame = replace(
            frame,
            topics=frame.view.topics,
            findings=findings,
            word_error_rate=self.analysis.word_error_rate if shows_asr else None,
        )
        settings = frame.choice.settings
        # The references summarize the whole meeting, so they say nothing of the answer to a question.
        if settings.about or not (self.scorer and self.annotations):
            return frame
        if settings.method not in self._trained_on:
            self._trained_on[settings.method] = self.source.was_trained_on(
                settings.method, self.analysis.models
            )
        edited = frame.view.curation.pinned or frame.view.curation.dropped
        scored = (self.analysis.view(view.settings) if edited else view for view in frame.views)
        return replace(
            frame,
            scores=tuple(map(self.scorer.score, scored)),
            labelled_by=self.annotations.labelled_by,
            trained_on=self._trained_on[settings.method],
        )
