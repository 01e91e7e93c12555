"""A meeting under one choice of settings. Each part is computed when it is first read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

from meetsum_core.encoder.encoding import Encoding
from meetsum_core.meeting import Meeting
from meetsum_core.results import Explanation, Finding, Item, Kind, Line, Minutes, SpeakerShare, Topic
from meetsum_core.settings import LEVELS, Curation, ItemChange, Settings
from meetsum_core.summarize.features import FEATURES, PaperFeatures
from meetsum_core.summarize.ranking import Ranking, as_ranking, select
from meetsum_core.text.document import Document
from meetsum_core.text.glossary import Glossary


class Analysed(Protocol):
    """What a View asks of the Analysis that made it."""

    meeting: Meeting
    glossary: Glossary

    def view(self, settings: Settings, curation: Curation | None = None) -> "View": ...
    def encoding(self, settings: Settings) -> Encoding: ...
    def document(self, settings: Settings, curation: Curation = ...) -> Document: ...
    def features(self, settings: Settings) -> PaperFeatures: ...
    def ranking(self, settings: Settings) -> Ranking: ...
    def answer(self, settings: Settings, question: str, curation: Curation) -> Ranking: ...
    def topics(self, settings: Settings, curation: Curation) -> tuple[Topic, ...]: ...
    def findings(self, settings: Settings, curation: Curation) -> Sequence[Finding]: ...


@dataclass(frozen=True, eq=False)
class View:
    analysis: Analysed
    settings: Settings  # as applied: `transcript` is "asr" where the meeting has no other
    curation: Curation

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.analysis, self.settings, self.curation)

    @property
    def meeting(self) -> Meeting:
        return self.analysis.meeting

    @cached_property
    def document(self) -> Document:
        return self.analysis.document(self.settings)

    @property
    def texts(self) -> Sequence[str]:
        """Every utterance in the chosen transcript; on the ASR side, its 1-best."""
        return self.document.texts

    @property
    def depth(self) -> int:
        """The n-best depth in use: less than asked for where the lists are shorter."""
        return len(self.document.layers)

    @cached_property
    def chosen(self) -> dict[int, int]:
        """The summary's utterances, best first, each with its place in the n-best list."""
        # Corrections apply after selection, so that dropping a line does not pull in another.
        kept = {index: rank for index, rank in self._selected.items() if index not in self.curation.dropped}
        return {index: kept.get(index, 0) for index in (*sorted(self._pins), *kept)}

    @cached_property
    def summary(self) -> tuple[Line, ...]:
        """In meeting order."""
        return tuple(self.line(index) for index in sorted(self.chosen))

    @property
    def summary_words(self) -> int:
        return sum(self._size(index) for index in self.chosen)

    @property
    def total_words(self) -> int:
        return int(self.document.sizes.sum())

    @cached_property
    def topics(self) -> tuple[Topic, ...]:
        return self.analysis.topics(self.settings, self.curation)

    @cached_property
    def minutes(self) -> Minutes:
        findings = self.analysis.findings(self.settings, self.curation)
        likeliest = sorted((f for f in findings if f.listed), key=lambda f: -f.score)
        kept = (f for kind in Kind for f in [f for f in likeliest if f.kind == kind][: self.settings.top])
        listed = sorted(map(self._item, kept), key=lambda item: item.line.index)
        stand = [item for item in listed if not item.withdrawn_by]
        return Minutes(
            **{kind.section: tuple(item for item in stand if item.kind == kind) for kind in Kind},
            withdrawn=tuple(item for item in listed if item.withdrawn_by),
            candidates=tuple(self._item(f) for f in sorted(findings, key=lambda f: -f.score) if not f.listed),
        )

    @cached_property
    def talk(self) -> Counter[str]:
        """The words that each speaker said."""
        talk: Counter[str] = Counter()
        for index, size in enumerate(self.document.sizes.tolist()):
            if (name := self.speaker(index)) is not None:
                talk[name] += size
        return talk

    @cached_property
    def speakers(self) -> tuple[SpeakerShare, ...]:
        """Those who said most come first."""
        summary: Counter[str | None] = Counter()
        for index in self.chosen:
            summary[self.speaker(index)] += self._size(index)
        talk_total, summary_total = self.total_words or 1, summary.total() or 1
        return tuple(
            SpeakerShare(name, words / talk_total, summary[name] / summary_total)
            for name, words in self.talk.most_common()
        )

    def speaker(self, index: int) -> str | None:
        return self.curation.speaker(index, self.meeting.utterances[index].speaker)

    def line(self, index: int) -> Line:
        utterance = self.meeting.utterances[index]
        hypothesis = self.chosen.get(index, 0)
        return Line(
            index=index,
            id=utterance.id,
            speaker=self.speaker(index),
            start=utterance.start,
            end=utterance.end,
            text=self.document.layers[hypothesis].texts[index],
            score=float(self._ranking.scores[index]),
            hypothesis=hypothesis,
            pinned=index in self.curation.pinned,
        )

    def best_line(self, topic: Topic) -> Line | None:
        """A line to stand for a topic: highly ranked and rich in its keywords; from the summary if it can."""
        inside = range(topic.first, topic.last + 1)
        lines = [index for index in inside if index in self.chosen] or [
            index for index in inside if self.document.sizes[index] and index not in self.curation.dropped
        ]
        keywords = Counter(index for keyword in topic.keywords for index in set(keyword.mentions))
        scores, pinned = self._ranking.weights, self.curation.pinned
        best = max(lines, key=lambda i: (i in pinned, scores[i] * (1 + keywords[i]) ** 0.5), default=None)
        return None if best is None else self.line(best)

    def rank(self, index: int) -> int | None:
        """From 1; None for a line that is no candidate."""
        places = (place for place, (other, _) in enumerate(self._ranking.order, 1) if other == index)
        return next(places, None)

    def explain(self, index: int) -> Explanation:
        rank = self.rank(index)
        features = self.analysis.features(self.settings)
        places = (features.candidates == index).nonzero()[0]
        return Explanation(
            verdict=self._verdict(index, rank),
            rank=rank,
            score=float(self._ranking.scores[index]),
            reasons=tuple(sorted(self._ranking.reasons(index), key=lambda reason: -abs(reason.push))),
            features={
                name: {level: float(features.values[name, level][place]) for level in LEVELS}
                for place in places
                for name in FEATURES
            },
        )

    @cached_property
    def _ranking(self) -> Ranking:
        if self.curation.blank:
            return as_ranking({}, self.meeting.utterances)
        if question := self.settings.about:
            return self.analysis.answer(self.settings, question, self.curation)
        return self.analysis.ranking(self.settings)

    @cached_property
    def _selected(self) -> dict[int, int]:
        return select(self.document, self._ranking.order, self.settings.size)

    @property
    def _pins(self) -> frozenset[int]:
        """An answer takes those made for its question, and any others that are on its subject."""
        pinned, question = self.curation.pinned, self.settings.about
        if not (question and pinned):
            return pinned
        on_subject = {index for index, _ in self._ranking.order}
        asked_for = self.curation.pinned_for
        made_for_it = {index for index in asked_for if asked_for[index].lower() == question.lower()}
        return pinned & (on_subject | made_for_it) if on_subject else frozenset()

    def _size(self, index: int) -> int:
        return int(self.document.layers[self.chosen[index]].sizes[index])

    def _item(self, finding: Finding) -> Item:
        change = self.curation.items.get(finding.index, ItemChange())
        if finding.kind is not Kind.ACTION:
            change = ItemChange(wording=change.wording)
        owner = finding.owner and self.curation.names.get(finding.owner, finding.owner)
        return Item(
            kind=finding.kind,
            line=replace(self.line(finding.index), score=finding.score),
            quote=tuple(map(self.line, sorted({finding.index, *finding.context} - self.curation.dropped))),
            owner=(owner if change.owner is None else change.owner) or None,
            due=(finding.due if change.due is None else change.due) or None,
            wording=change.wording or None,
            done=change.done,
            withdrawn_by=None if finding.withdrawn_by is None else self.line(finding.withdrawn_by),
        )

    def _verdict(self, index: int, rank: int | None) -> str:
        if index in self.chosen:
            return f"In the summary: {'you pinned it' if index in self.curation.pinned else f'rank {rank}'}."
        if index in self.curation.dropped:
            return "Left out: you dropped it."
        if not self.document.sizes[index]:
            return "Left out: it holds no words."
        if rank is None:
            return f"Left out: it {'is not about the question' if self.settings.about else 'has no score'}."
        cut = self.rank(next(reversed(self._selected))) or 0
        if rank < cut:
            return "Left out: it repeats a line of the summary."
        return f"Left out: it has rank {rank}, and the budget ends at rank {cut}."
