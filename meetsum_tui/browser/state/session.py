"""An open meeting, and everything that the screen shows of it under one choice of settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from meetsum_core.annotations import Annotations, Reference
from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError
from meetsum_core.evaluation.summary_scores import SummaryScorer, SummaryScores
from meetsum_core.meeting import Arrivals
from meetsum_core.results import OUTCOMES, Topic, Written
from meetsum_core.settings import FROM_SCORES, Curation, Settings, Size
from meetsum_core.store.edits import Edits
from meetsum_core.text.glossary import Glossary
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
    # A frame is painted without these while the encoder reads the meeting.
    is_complete: bool = False
    topics: tuple[Topic, ...] = ()
    findings: Mapping[int, str] = field(default_factory=dict)  # line -> decision, action or problem
    scores: tuple[SummaryScores, ...] = ()
    labelled_by: str | None = None
    trained_on: bool = False
    word_error_rate: float | None = None

    @property
    def view(self) -> View:
        return self.views[0]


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
        self.first_frame = self.early_frame(
            Choice(applied), replace(self.edits.curation, blank=request.blank)
        )
        self._frames = self._frames_under(Curation())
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

    def use_glossary(self, glossary: Glossary) -> None:
        self.analysis.glossary = glossary
        self._frames = self._frames_under(self._frames[0])

    def prepare(self, choice: Choice, curation: Curation, progress: Progress) -> None:
        """The slow work behind the first frame of some transcripts."""
        for settings in (*choice.sides, Settings()):  # topics begin where they do in the default one
            progress("Reading the meeting", 0, 0)
            self.analysis.encoding(settings, progress)
        progress("Finding topics and items", 0, 0)
        self.frame(choice, curation)

    def frame(self, choice: Choice, curation: Curation) -> Frame:
        if curation != (frames := self._frames)[0]:
            self._frames = frames = self._frames_under(curation)
        return frames[1](choice)

    def early_frame(self, choice: Choice, curation: Curation) -> Frame:
        """The transcripts, and each summary that needs no further run of the encoder."""
        views = (
            self.analysis.view(side, curation if self._has_ranking(side) else replace(curation, blank=True))
            for side in choice.sides
        )
        return self._summarize(choice, *views)

    def _has_ranking(self, settings: Settings) -> bool:
        is_plain = settings.method in ("maxent", "mmr", "mmr-pooled", FROM_SCORES) and not settings.about
        return is_plain or self.analysis.is_encoded(settings)

    def _frames_under(self, curation: Curation) -> tuple[Curation, Callable[[Choice], Frame]]:
        def frame(choice: Choice) -> Frame:
            return self._complete(
                self._summarize(choice, *(self.analysis.view(s, curation) for s in choice.sides))
            )

        return curation, lru_cache(_KEPT_FRAMES)(frame)

    def _summarize(self, choice: Choice, *views: View) -> Frame:
        summary = tuple(sorted({index for view in views for index in view.chosen}))
        return Frame(choice, views, summary, self._spoken_on(views))

    def _spoken_on(self, views: tuple[View, ...]) -> Sequence[int]:
        sides = tuple(view.settings.transcript for view in views)
        if sides not in self._spoken:
            lines = zip(self.meeting.utterances, *(view.texts for view in views), strict=True)
            self._spoken[sides] = [n for n, (said, *texts) in enumerate(lines) if said.text or any(texts)]
        return self._spoken[sides] or range(len(self.meeting.utterances))

    def _complete(self, frame: Frame) -> Frame:
        judged = frame.view.curation.items
        findings = {
            item.line.index: item.kind
            + ", taken back" * bool(item.withdrawn_by)
            + " ✓" * (item.line.index in judged)
            for item in frame.view.minutes.listed
            if item.kind in OUTCOMES or item.line.index in judged
        }
        shows_asr = frame.views[-1].settings.transcript == "asr"
        frame = replace(
            frame,
            is_complete=True,
            topics=frame.view.topics,
            findings=findings,
            word_error_rate=self.analysis.word_error_rate if shows_asr else None,
        )
        settings = frame.choice.settings
        # The references summarize the whole meeting, so they say nothing of the answer to a question.
        if settings.about or frame.view.curation.blank or not (self.scorer and self.annotations):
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
