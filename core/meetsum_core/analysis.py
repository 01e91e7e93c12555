"""The one door: Analysis(meeting).view(Settings()) gives everything that a screen or a score needs.

Each stage is cached under the settings that it depends on.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import Any, Protocol, TypeVar, cast

from meetsum_core import topics
from meetsum_core.common.jobs import Progress
from meetsum_core.common.plugins import blaming, load_ranker
from meetsum_core.encoder import encode
from meetsum_core.encoder.encoding import Encoding
from meetsum_core.errors import InputError
from meetsum_core.ingest.scores import read_scores
from meetsum_core.keywords import describe_topics
from meetsum_core.meeting import Chapter, Hypothesis, Meeting, Utterance
from meetsum_core.minutes import items
from meetsum_core.models import SHIPPED, Models
from meetsum_core.results import Finding, Kind, Topic
from meetsum_core.retrieval.asking import rank_about
from meetsum_core.retrieval.entries import entry_of
from meetsum_core.retrieval.scope import Scope
from meetsum_core.settings import FROM_SCORES, LEVELS, Curation, Settings
from meetsum_core.store.curating import curated_chapters, curated_document, curated_findings
from meetsum_core.summarize import best, maxent, mmr
from meetsum_core.summarize.features import PaperFeatures, paper_features
from meetsum_core.summarize.ranking import Ranking, Scores, as_ranking
from meetsum_core.text import lexicon
from meetsum_core.text.alignment import word_error_rate
from meetsum_core.text.document import Document
from meetsum_core.text.glossary import NO_GLOSSARY, Glossary
from meetsum_core.text.layers import Layers
from meetsum_core.view import View

Result = TypeVar("Result")
_DEFAULTS, _UNEDITED = Settings(), Curation()
_UTTERANCES_KEPT = 40_000  # every depth of a two-hour meeting, or both sides of a ten-hour one


class Ranker(Protocol):
    """Scores a meeting's utterances, higher for those that belong in its summary.

    docs/research/own-system.md says how to write one, and RANKERS holds those that are built in.
    """

    def __call__(self, analysis: "Analysis", settings: Settings, /) -> Scores: ...


class Analysis:
    def __init__(
        self,
        meeting: Meeting,
        *,
        chapters: Sequence[Chapter] | None = None,
        stop_words: Iterable[str] = (),
        models: Models = SHIPPED,
        glossary: Glossary = NO_GLOSSARY,
    ) -> None:
        """`chapters` replace the file's own or automatic topics; `stop_words` are kept out of keywords."""
        if not isinstance(meeting, Meeting):
            raise InputError(
                f"Analysis takes a Meeting, such as open_source(name).meeting, not {meeting!r:.60}"
            )
        self.meeting = meeting
        self.models = models
        self.glossary = glossary
        self.progress: Progress | None = None  # hears of slow stages that a View sets off
        self._given_chapters = meeting.chapters if chapters is None else chapters
        self._stop_words = frozenset(word.lower() for word in stop_words)
        self._stages = _stages_by_input(len(meeting.utterances))
        self._edited_stages = _stages_by_input(4 * len(meeting.utterances))  # each edit is a new input
        self._layers: dict[str, Layers] = {}
        self._encodings: dict[str, Encoding] = {}
        self._encoding_lock = Lock()

    def __repr__(self) -> str:
        return f"<Analysis of {self.meeting.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what it has computed."""
        given = {"chapters": self._given_chapters, "stop_words": self._stop_words, "models": self.models}
        return partial(Analysis, **given, glossary=self.glossary), (self.meeting,)  # type: ignore[arg-type]

    def view(self, settings: Settings = _DEFAULTS, curation: Curation | None = None) -> View:
        if not isinstance(settings, Settings):
            raise InputError(f'view takes Settings, such as Settings(method="mmr"), not {settings!r:.60}')
        return View(self, self._applicable(settings), curation or Curation())

    def utterances(self, settings: Settings = _DEFAULTS) -> list[Utterance]:
        """With the words of the chosen transcript: on the ASR side, its 1-best."""
        return self.document(settings).said

    def document(self, settings: Settings = _DEFAULTS, curation: Curation = _UNEDITED) -> Document:
        """With a `curation`, dropped lines are blank. Topics, items and answers are made from that."""
        side, depth = self._input(settings)
        said = self.meeting.utterances
        whole = self._cached(
            settings, "document", lambda: Document(said, self.layers(side).down_to(depth), side == "asr")
        )
        return self._cached(
            settings, "document", lambda: curated_document(whole, self._lists(side), curation), curation
        )

    def layers(self, side: str) -> Layers:
        """A transcript's words, which all depths share."""
        if side not in self._layers:
            self._layers[side] = Layers(self._lists(side))
        return self._layers[side]

    def encoding(self, settings: Settings = _DEFAULTS, progress: Progress | None = None) -> Encoding:
        """The one slow stage, which any thread may ask for. It reads the 1-best, so all depths share it."""
        side, _ = self._input(settings)
        if side not in self._encodings:
            with self._encoding_lock:
                if side not in self._encodings:
                    document, report = self.document(replace(settings, nbest=1)), progress or self.progress
                    self._encodings[side] = encode(self.meeting.name, document, self.models, report)
        return self._encodings[side]

    def is_encoded(self, settings: Settings = _DEFAULTS) -> bool:
        return self._input(settings)[0] in self._encodings

    def features(self, settings: Settings = _DEFAULTS) -> PaperFeatures:
        return self._cached(
            settings, "features", lambda: paper_features(self.document(settings), self.lexicon)
        )

    def ranking(self, settings: Settings = _DEFAULTS) -> Ranking:
        """The method's ranking, whatever the question."""
        method, is_built_in = settings.method, settings.method in RANKERS
        applied = self._applicable(settings)
        ranker = RANKERS[method] if is_built_in else load_ranker(method)

        def rank() -> Ranking:
            return as_ranking(ranker(self, applied), self.meeting.utterances)

        stage: tuple[Any, ...] = ranker, settings.ranker  # in a notebook, a name may be defined anew
        with nullcontext() if is_built_in else blaming(method, "failed"):
            return self._cached(settings, stage, rank)

    def answer(self, settings: Settings, question: str, curation: Curation = _UNEDITED) -> Ranking:
        """A ranking of only what was said about a question."""
        scope = self.scope(settings, curation)
        return self._cached(
            settings,
            ("answer", settings.ranker, question, scope),
            lambda: rank_about(scope, question, self.ranking(settings).weights, self.models),
        )

    def scope(self, settings: Settings = _DEFAULTS, curation: Curation = _UNEDITED) -> Scope:
        """The meeting as an index of its own, for the retriever."""

        def index() -> Scope:
            sides, findings = [self.document(settings, curation)], self.findings(settings, curation)
            entry = entry_of(self.meeting, sides, curation, findings, self.encoding(settings).vectors)
            return Scope.of([entry], self.glossary)

        judged = self.glossary, curation.dropped, *curation.items.items()
        return self._cached(settings, ("scope", *judged), index, curation)

    @cached_property
    def chapters(self) -> Sequence[Chapter]:
        """Found on one transcript, so that topics stay where they are when the settings change."""
        return self._given_chapters or topics.find_chapters(
            self.document(Settings(nbest=1)), self.encoding(), *self.models.weights(topics.PART)
        )

    def topics(self, settings: Settings = _DEFAULTS, curation: Curation = _UNEDITED) -> tuple[Topic, ...]:
        found = (self._given_chapters or ()) if curation.blank else self.chapters
        chapters = curated_chapters(found, curation, are_given=bool(self._given_chapters))
        return self._cached(
            settings,
            ("topics", settings.keywords, settings.idf, settings.most_keywords, self.glossary, *chapters),
            lambda: describe_topics(
                self._mended(self.document(settings, curation)),
                None if settings.keywords == "tfidf" else self.encoding(settings),
                chapters,
                top=settings.most_keywords,
                idf=settings.idf,
                stop_words=self._stop_words,
                models=self.models,
            ),
            curation,
        )

    def _mended(self, document: Document) -> Document:
        """So that a name counts as one keyword, however it was heard."""
        if not self.glossary.pairs:
            return document
        lists = [
            tuple(Hypothesis(self.glossary.mend_in_place(text)) for text in texts)
            for texts in zip(*(layer.texts for layer in document.layers), strict=True)
        ]
        return replace(document, layers=Layers(lists).down_to(len(document.layers)))

    def findings(self, settings: Settings = _DEFAULTS, curation: Curation = _UNEDITED) -> Sequence[Finding]:
        """The likely items of every kind, and the candidates for a review."""
        settings, encoding = replace(settings, nbest=1), self.encoding(settings)

        def find() -> Sequence[Finding]:
            thresholds = dict(zip(Kind, self.models.weights(items.PART).tolist(), strict=True))
            return items.find_items(self.document(settings), encoding, thresholds)

        found = self._cached(settings, "findings", find)
        if curation == _UNEDITED:
            return found
        kept = curated_findings(() if curation.blank else found, curation)
        return self._cached(
            settings,
            ("findings", *kept),
            lambda: items.describe(self.document(settings, curation), encoding, kept),
            curation,
        )

    @cached_property
    def word_error_rate(self) -> float | None:
        """Of the 1-best against the human text; None unless the meeting has both."""
        if not (self.meeting.asr and self.meeting.has_human):
            return None
        human, recognized = (self.document(Settings(transcript=side, nbest=1)) for side in ("human", "asr"))
        return word_error_rate(zip(human.texts, recognized.texts, strict=True))

    @property
    def lexicon(self) -> lexicon.Lexicon:
        return self.models.load(lexicon.PART, lexicon.Lexicon)

    def _best(self, settings: Settings) -> Ranking:
        asked = self.ranking(replace(settings, method="maxent"))
        full = self.ranking(replace(settings, method="maxent", norm=LEVELS, nbest=1))
        document, encoding = self.document(settings), self.encoding(settings)
        return best.rank(document, encoding, asked.scores, full.scores, self.models.weights(best.PART))

    def _maxent(self, settings: Settings) -> Ranking:
        return maxent.rank(self.document(settings), self.features(settings), settings.norm, self.models)

    def _mmr(self, settings: Settings) -> Ranking:
        return mmr.rank(self.document(settings), self.lexicon, settings, self.models)

    def _from_file(self, settings: Settings) -> Scores:
        return read_scores(Path(settings.scores or ""), self.meeting)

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

    def _cached(
        self, settings: Settings, stage: Hashable, make: Callable[[], Result], curation: Curation = _UNEDITED
    ) -> Result:
        edits = (curation.dropped, tuple(curation.names.items()), tuple(curation.speakers.items()))
        stages = (self._edited_stages if any(edits) else self._stages)((self._input(settings), edits))
        if stage not in stages:
            stages[stage] = make()
        return cast(Result, stages[stage])


def _stages_by_input(utterances: int) -> Callable[[Hashable], dict[Hashable, object]]:
    """To bound the memory, all stages of the input that was used longest ago are forgotten together."""
    return lru_cache(max(2, _UTTERANCES_KEPT // max(utterances, 1)))(lambda source: {})


RANKERS: dict[str, Ranker] = {
    "best": Analysis._best,
    "maxent": Analysis._maxent,
    "mmr": Analysis._mmr,
    "mmr-pooled": Analysis._mmr,
    FROM_SCORES: Analysis._from_file,
}
