"""An open meeting, and everything that the screen shows of it under one choice of settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial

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
        curation = replace(self.edits.curation, blank=request.blank)
        self.first_frame = self.early_frame(Choice(applied), curation)
        self._frames: tuple[Curation, Callable[[Choice], Frame]] | None = None  # cached under those edits
        self.why_no_references = "This meeting has no reference summary."
        self._was_trained_on = cache(lambda method: self.source.was_trained_on(method, self.analysis.models))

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
        return SummaryScorer(self.meeting, self.annotations) if self.annotations and self.references else None

    def use_glossary(self, glossary: Glossary) -> None:
        self.analysis.glossary = glossary
        self._frames = None

    def prepare(self, choice: Choice, curation: Curation, progress: Progress) -> None:
        """The slow work behind the first frame of some transcripts."""
        for settings in (*choice.sides, Settings()):  # topics begin where they do in the default one
            progress("Reading the meeting", 0, 0)
            self.analysis.encoding(settings, progress)
        progress("Finding topics and items", 0, 0)
        self.frame(choice, curation)

    def frame(self, choice: Choice, curation: Curation) -> Frame:
        kept = self._frames
        if kept is None or kept[0] != curation:
            kept = self._frames = curation, lru_cache(_KEPT_FRAMES)(partial(self._complete, curation))
        return kept[1](choice)

    def early_frame(self, choice: Choice, curation: Curation) -> Frame:
        """The transcripts, and each summary that needs no further run of the encoder."""
        blank = replace(curation, blank=True)
        views = (self.analysis.view(s, curation if self._has_ranking(s) else blank) for s in choice.sides)
        return self._summarize(choice, tuple(views))

    def _has_ranking(self, settings: Settings) -> bool:
        is_plain = settings.method in ("maxent", "mmr", "mmr-pooled", FROM_SCORES) and not settings.about
        return is_plain or self.analysis.is_encoded(settings)

    def _summarize(self, choice: Choice, views: tuple[View, ...]) -> Frame:
        summary = tuple(sorted({index for view in views for index in view.chosen}))
        sides = tuple(view.settings.transcript for view in views)
        if sides not in self._spoken:
            lines = zip(self.meeting.utterances, *(view.texts for view in views), strict=True)
            self._spoken[sides] = [n for n, (said, *texts) in enumerate(lines) if said.text or any(texts)]
        return Frame(choice, views, summary, self._spoken[sides] or range(len(self.meeting.utterances)))

    def _complete(self, curation: Curation, choice: Choice) -> Frame:
        frame = self._summarize(choice, tuple(self.analysis.view(side, curation) for side in choice.sides))
        findings = {}
        for item in frame.view.minutes.listed:
            is_judged = item.line.index in curation.items
            if item.kind in OUTCOMES or is_judged:
                name = f"{item.kind}, taken back" if item.withdrawn_by else item.kind.value
                findings[item.line.index] = f"{name} ✓" if is_judged else name
        frame = replace(frame, is_complete=True, topics=frame.view.topics, findings=findings)
        if frame.views[-1].settings.transcript == "asr":
            frame = replace(frame, word_error_rate=self.analysis.word_error_rate)
        # The references summarize the whole meeting, so they say nothing of the answer to a question.
        if choice.settings.about or curation.blank or not (self.scorer and self.annotations):
            return frame
        edited = curation.pinned or curation.dropped
        scored = (self.analysis.view(view.settings) if edited else view for view in frame.views)
        return replace(
            frame,
            scores=tuple(map(self.scorer.score, scored)),
            labelled_by=self.annotations.labelled_by,
            trained_on=self._was_trained_on(choice.settings.method),
        )
