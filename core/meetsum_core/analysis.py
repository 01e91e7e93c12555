"""The one door: Analysis(meeting).view(Settings()) gives everything that a screen or a score needs.

Each stage is cached under the settings that it depends on. The modules of the later stages are imported
where they run, so that a command pays only for what it prints.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from meetsum_core.common.stages import Stages
from meetsum_core.errors import InputError
from meetsum_core.meeting import Chapter, Hypothesis, Meeting
from meetsum_core.minutes.cues import Cues
from meetsum_core.models import SHIPPED, Models
from meetsum_core.results import Finding, Topic
from meetsum_core.settings import LEVELS, NORMALIZED_METHODS, Curation, Settings
from meetsum_core.summarize import best, maxent, mmr
from meetsum_core.summarize.features import PaperFeatures, paper_features
from meetsum_core.summarize.ranking import Ranking
from meetsum_core.text import lexicon
from meetsum_core.text.document import Document
from meetsum_core.text.layers import Layers
from meetsum_core.view import View

Result = TypeVar("Result")
_DEFAULTS = Settings()


class Analysis:
    def __init__(
        self,
        meeting: Meeting,
        *,
        chapters: Sequence[Chapter] | None = None,
        stop_words: Iterable[str] = (),
        models: Models = SHIPPED,
    ) -> None:
        """`chapters` replace the automatic topics; `stop_words` are kept out of the keywords."""
        self.meeting = meeting
        self.models = models
        self._given_chapters = chapters
        self._stop_words = frozenset(word.lower() for word in stop_words)
        self._stages = Stages(len(meeting.utterances))
        self._layers: dict[str, Layers] = {}
        self._found_cues: dict[str, Cues] = {}

    def view(self, settings: Settings = _DEFAULTS, curation: Curation | None = None) -> View:
        return View(self, self._applicable(settings), curation or Curation())

    def document(self, settings: Settings = _DEFAULTS) -> Document:
        side, depth = self._input(settings)
        return self._cached(
            settings,
            "document",
            lambda: Document(self.meeting.utterances, self.layers(side).down_to(depth), is_asr=side == "asr"),
        )

    def layers(self, side: str) -> Layers:
        """A transcript's words, which all depths share."""
        if side not in self._layers:
            self._layers[side] = Layers(self._lists(side))
        return self._layers[side]

    def features(self, settings: Settings = _DEFAULTS) -> PaperFeatures:
        return self._cached(
            settings, "features", lambda: paper_features(self.document(settings), self.lexicon)
        )

    def ranking(self, settings: Settings = _DEFAULTS) -> Ranking:
        """The method's ranking, whatever the question."""
        norm = settings.norm if settings.method in NORMALIZED_METHODS else LEVELS
        return self._cached(settings, ("ranking", settings.method, norm), lambda: self._rank(settings))

    def answer(self, settings: Settings, question: str, names: dict[str, str]) -> Ranking:
        """A ranking of only what was said about a question, which may call the speakers by `names`."""
        from meetsum_core.questions import rank_about

        return self._cached(
            settings,
            ("answer", settings.method, settings.norm, question, *names.items()),
            lambda: rank_about(
                self.document(settings),
                self._cues(settings),
                question,
                self.ranking(settings).scores,
                self.models,
                names,
            ),
        )

    @cached_property
    def chapters(self) -> Sequence[Chapter]:
        """Found on one transcript, so that topics stay where they are when the settings change."""
        from meetsum_core.topics import find_chapters

        return self._given_chapters or find_chapters(self.document(Settings(nbest=1)), self.models)

    def topics(self, settings: Settings = _DEFAULTS) -> tuple[Topic, ...]:
        from meetsum_core.keywords import describe_topics

        return self._cached(
            settings,
            ("topics", settings.keywords, settings.top),
            lambda: describe_topics(
                self.document(settings),
                self.chapters,
                method=settings.keywords,
                top=settings.top,
                stop_words=self._stop_words,
                models=self.models,
            ),
        )

    def findings(self, settings: Settings = _DEFAULTS) -> Sequence[Finding]:
        """The likely decisions, actions and problems, each best first."""
        from meetsum_core.minutes.items import find_items

        return self._cached(
            settings,
            "findings",
            lambda: find_items(self.document(settings), self._cues(settings), self.models),
        )

    @cached_property
    def word_error_rate(self) -> float | None:
        """Of the 1-best against the human text; None unless the meeting has both."""
        from meetsum_core.text.alignment import word_errors

        if not (self.meeting.asr and self.meeting.has_human):
            return None
        human, recognized = (self.document(Settings(transcript=side, nbest=1)) for side in ("human", "asr"))
        return word_errors(zip(human.texts, recognized.texts, strict=True)).rate

    @property
    def lexicon(self) -> lexicon.Lexicon:
        return self.models.load(lexicon.PART, lexicon.Lexicon)

    def _rank(self, settings: Settings) -> Ranking:
        document = self.document(settings)
        if settings.method == "best":
            points = self._cues(settings).points.max(axis=1)
            judgement = self._cached(
                settings, "judgement", lambda: best.Judgement(document, points, self.models)
            )
            asked, full = (
                self.ranking(replace(settings, method="maxent", norm=n)) for n in (settings.norm, LEVELS)
            )
            return judgement.rank(asked.scores, full.scores, settings.norm)
        if settings.method == "maxent":
            return maxent.rank(document, self.features(settings), settings.norm, self.models)
        return mmr.rank(document, self.lexicon, settings.method, self.models)

    def _cues(self, settings: Settings) -> Cues:
        """They are read off the 1-best, so all depths share them."""
        side, _ = self._input(settings)
        if side not in self._found_cues:
            self._found_cues[side] = Cues(self.document(settings))
        return self._found_cues[side]

    def _applicable(self, settings: Settings) -> Settings:
        if not self.meeting.has_human:
            return replace(settings, transcript="asr")
        if settings.transcript == "asr" and self.meeting.asr is None:
            raise InputError(f"{self.meeting.name} has no recognizer output; attach some with --asr FILE")
        return settings

    def _input(self, settings: Settings) -> tuple[str, int]:
        """The transcript and the depth that the settings really get."""
        if self._applicable(settings).transcript == "asr" and self.meeting.asr:
            return "asr", max(1, min(settings.nbest, self.meeting.asr.depth))
        return "human", 1

    def _lists(self, side: str) -> Sequence[tuple[Hypothesis, ...]]:
        if side == "asr" and self.meeting.asr:
            return self.meeting.asr.lists
        return [(Hypothesis(utterance.text),) for utterance in self.meeting.utterances]

    def _cached(self, settings: Settings, stage: Hashable, compute: Callable[[], Result]) -> Result:
        return self._stages.get(self._input(settings), stage, compute)
