"""An open meeting, and everything that the screen shows of it under one choice of settings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial

from meetsum_core.annotations import Annotations, Reference
from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError
from meetsum_core.evaluation.summary_scores import SummaryScorer, SummaryScores
from meetsum_core.meeting import Arrivals
from meetsum_core.results import OUTCOMES, Topic, Written
from meetsum_core.settings import FROM_SCORES, LEVELS, METHODS, MMR_METHODS, Curation, Settings
from meetsum_core.store.edits import Edits
from meetsum_core.text.glossary import Glossary
from meetsum_core.view import View
from meetsum_tui.browser.quotes import LinePrefix
from meetsum_tui.browser.state.controls import Choice, Refused, depths_of
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import OpenRequest

_KEPT_FRAMES = 16
_LISTS_A_STEP = 50
# Past about two hours of talk, every depth of every method would take more memory than it is worth.
_MOST_UTTERANCES_FOR_ALL = 3000


@dataclass(frozen=True, eq=False)
class Frame:
    """Computed whole, off the UI thread, so that no two panes ever show different settings."""

    choice: Choice
    views: tuple[View, ...]  # one for each transcript on screen; topics and minutes are the first one's
    summary: tuple[int, ...]  # the lines that any of the views chose, in meeting order
    spoken: Sequence[int]  # the lines with words, on screen or in the human text; not laughs and noises
    prefix: LinePrefix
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
        self.is_blank = request.blank
        self.written: Written | None = None
        self._spoken: dict[tuple[str, ...], list[int]] = {}
        self._warm: set[Settings] = set()
        applied = self.analysis.view(request.settings).settings
        self.first_frame = self.early_frame(Choice(applied), self.curation)
        self._frames: tuple[Curation, Callable[[Choice], Frame]] | None = None  # cached under those edits
        self.why_no_references = "This meeting has no reference summary."
        self._was_trained_on = cache(lambda method: self.source.was_trained_on(method, self.analysis.models))

    @property
    def curation(self) -> Curation:
        """As it stands now, with the edits of other browsers; the frame may lag behind."""
        return replace(self.edits.curation, blank=self.is_blank)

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
        is_plain = settings.method in ("maxent", *MMR_METHODS, FROM_SCORES) and not settings.about
        return is_plain or self.analysis.is_encoded(settings)

    def _summarize(self, choice: Choice, views: tuple[View, ...]) -> Frame:
        summary = tuple(sorted({index for view in views for index in view.chosen}))
        sides = tuple(view.settings.transcript for view in views)
        if sides not in self._spoken:
            lines = zip(self.meeting.utterances, *(view.texts for view in views), strict=True)
            self._spoken[sides] = [n for n, (said, *texts) in enumerate(lines) if said.text or any(texts)]
        spoken = self._spoken[sides] or range(len(self.meeting.utterances))
        return Frame(choice, views, summary, spoken, LinePrefix(views[0]))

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

    def work_ahead(self, frame: Frame) -> Iterator[object]:
        """Computes, in steps short enough to give way to a key, what the next keys may ask for."""
        choice, curation = frame.choice, frame.view.curation
        for step in (1, -1) if choice.settings.size.unit == "ratio" else ():
            with suppress(Refused):
                yield self.frame(choice.step_ratio(step, frame.view), curation)
        for level in LEVELS:
            with suppress(Refused):
                yield self.frame(choice.toggle(level), curation)
        for ahead in self._further(choice.changed(size=Settings().size, about=None)):
            for settings in ahead.sides:
                if settings not in self._warm and self.analysis.is_encoded(settings):
                    yield from self._warm_up(settings, curation, with_topics=not ahead.side_by_side)
                    self._warm.add(settings)

    def _further(self, choice: Choice) -> Iterator[Choice]:
        yield choice.next_method(choice.settings.method)
        if self.meeting.asr is None or len(self.meeting.utterances) > _MOST_UTTERANCES_FOR_ALL:
            return
        on_asr = choice if choice.side_by_side else Choice(choice.settings).changed(transcript="asr")
        yield on_asr
        depths = sorted(depths_of(self.meeting), key=lambda depth: abs(depth - choice.settings.nbest))
        yield from (on_asr.changed(nbest=depth) for depth in depths[:3])
        yield from (on_asr.changed(method=method) for method in METHODS)
        yield from (on_asr.changed(nbest=depth) for depth in depths[3:])

    def _warm_up(self, settings: Settings, curation: Curation, *, with_topics: bool) -> Iterator[object]:
        """Each stage is kept once it is computed, so going over one again costs nothing."""
        analysis, asr = self.analysis, self.meeting.asr
        if asr and settings.transcript == "asr":
            for first in range(0, len(asr.lists), _LISTS_A_STEP):
                yield asr.lists[first : first + _LISTS_A_STEP]
            for depth in range(min(settings.nbest, asr.depth)):
                yield analysis.layers("asr").down_to(depth + 1)
            yield analysis.word_error_rate
        yield analysis.view(settings).chosen
        if with_topics:
            yield analysis.topics(settings, curation)
            yield analysis.findings(settings, curation)
