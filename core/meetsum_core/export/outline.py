"""What each kind of document says, before a format decides how it looks."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING

from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import one_line
from meetsum_core.text.cleaning import cleaner_for

if TYPE_CHECKING:
    from meetsum_core.results import Item, Line, Topic
    from meetsum_core.view import View

OVERVIEW_ENTRIES = 9  # at two rows each, what a screen of 24 rows holds below the heading
_NAMED_SPEAKERS = 24
_SECTIONS = {"decisions": "Likely decisions", "actions": "Likely action items", "problems": "Open problems"}


@dataclass(frozen=True, slots=True)
class Quote:
    index: int
    id: str
    speaker: str | None
    start: float | None
    end: float | None
    text: str
    score: float | None = None
    is_context: bool = False
    owner: str | None = None
    due: str | None = None

    @classmethod
    def of(cls, line: Line) -> Quote:
        return cls(line.index, line.id, line.speaker, line.start, line.end, line.text, line.score)

    @property
    def time(self) -> str:
        return _time(self.start)

    @property
    def remark(self) -> str:
        named = (("owner", self.owner), ("due", self.due))
        return ", ".join(f"{label}: {value}" for label, value in named if value)


@dataclass(frozen=True)
class Entry:
    """A topic in a list of topics. In a long meeting's overview it stands for a few neighbouring ones."""

    number: str
    topic: Topic
    best: Quote | None = None

    @property
    def time(self) -> str:
        return _time(self.topic.start)

    @property
    def keywords(self) -> list[str]:
        return [keyword.text for keyword in self.topic.keywords]

    @property
    def further_keywords(self) -> list[str]:
        """Those that the title does not say already."""
        title = f" {self.topic.title.casefold().replace(',', ' ')} "
        return [text for text in self.keywords if f" {text.casefold()} " not in title]


@dataclass(frozen=True)
class Section:
    name: str  # summary, transcript, decisions, actions or problems
    heading: str
    items: Sequence[Sequence[Quote]]  # each a line alone, or among its context
    when_empty: str = ""


@dataclass(frozen=True)
class Outline:
    kind: str
    meeting: str
    facts: str
    notes: Sequence[str]
    asr_label: str | None
    transcript: Callable[[], Sequence[Quote]]
    speakers: Sequence[str] = ()
    topics: Sequence[Entry] = ()
    sections: Sequence[Section] = ()

    @property
    def title(self) -> str:
        return f"{self.kind.capitalize()} of {self.meeting}"


def build(view: View, kind: str, clean: bool) -> Outline:
    quotes = _Quotes(view, clean)
    label = asr_label(view)
    notes = [f"ASR: {label}"] if label else []
    if view.settings.about and kind in ("summary", "minutes"):
        notes.append(f"About: {one_line(view.settings.about)}")
    outline = Outline(kind, view.meeting.name, _facts(view), notes, label, quotes.transcript)
    if kind == "keywords":
        return replace(outline, topics=[Entry(str(n), topic) for n, topic in enumerate(view.topics, 1)])
    if kind == "transcript":
        return replace(outline, sections=_recordings(view, quotes.transcript()))
    if kind == "summary":
        return replace(outline, sections=[Section(kind, "", quotes.items(view.summary))])
    nothing = "None found." if view.document.is_english else "These are found only in English."
    findings = [
        Section(name, heading, [quotes.finding(item) for item in getattr(view.minutes, name)], nothing)
        for name, heading in _SECTIONS.items()
    ]
    sections = [*findings, *_topic_summaries(view, quotes)]
    return replace(outline, speakers=_speakers(view), topics=_overview(view, quotes), sections=sections)


def asr_label(view: View) -> str | None:
    """Where the hypotheses shown come from, unless they are simply the user's own transcript."""
    asr = view.meeting.asr
    shown = asr and view.settings.transcript == "asr" and (view.meeting.has_human or asr.derived)
    return asr.origin if asr and shown else None


class _Quotes:
    def __init__(self, view: View, clean: bool) -> None:
        self._view = view
        self._read = cleaner_for(view.document) if clean else str

    def of(self, line: Line) -> Quote:
        return replace(Quote.of(line), text=self._read(line.text))

    def items(self, lines: Iterable[Line]) -> list[list[Quote]]:
        return [[self.of(line)] for line in lines]

    def finding(self, item: Item) -> list[Quote]:
        key = replace(self.of(item.line), owner=item.owner, due=item.due)
        return [
            key if line.index == key.index else replace(self.of(line), score=None, is_context=True)
            for line in item.quote
        ]

    def transcript(self) -> list[Quote]:
        view = self._view
        return [
            Quote(index, said.id, view.speaker(index), said.start, said.end, self._read(text))
            for index, (said, text) in enumerate(zip(view.meeting.utterances, view.texts, strict=True))
        ]


def _time(seconds: float | None) -> str:
    return "" if seconds is None else format_time(seconds)


def _facts(view: View) -> str:
    counts = (("speaker", len(view.talk)), ("word", view.total_words))
    facts = [f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts if count]
    return ", ".join(filter(None, [_time(view.meeting.duration), *facts]))


def _speakers(view: View) -> list[str]:
    shares = view.speakers
    named = [f"{share.speaker} {share.talk:.0%}".replace(" 0%", " <1%") for share in shares]
    others = len(shares) - _NAMED_SPEAKERS
    return [*named[:_NAMED_SPEAKERS], f"{others} others"] if others > 1 else named


def _recordings(view: View, quotes: Sequence[Quote]) -> list[Section]:
    sections: dict[str, list[list[Quote]]] = {}
    for utterance, quote in zip(view.meeting.utterances, quotes, strict=True):
        if quote.text:
            sections.setdefault(utterance.recording or "", []).append([quote])
    return [Section("transcript", heading, items) for heading, items in sections.items()]


def _overview(view: View, quotes: _Quotes) -> list[Entry]:
    topics = view.topics
    count = min(len(topics), OVERVIEW_ENTRIES)
    entries = []
    for first, end in pairwise(len(topics) * n // max(count, 1) for n in range(count + 1)):
        topic = _joined(topics[first:end])
        best = view.best_line(topic)
        number = f"{first + 1}-{end}" if end - first > 1 else str(end)
        entries.append(Entry(number, topic, quotes.of(best) if best else None))
    return entries


def _joined(topics: Sequence[Topic]) -> Topic:
    in_turn = (keyword for rank in zip_longest(*(topic.keywords for topic in topics)) for keyword in rank)
    return replace(
        topics[0],
        title=", ".join(topic.title for topic in topics),
        last=topics[-1].last,
        end=topics[-1].end,
        keywords=tuple(filter(None, in_turn))[: max(len(topic.keywords) for topic in topics)],
    )


def _topic_summaries(view: View, quotes: _Quotes) -> list[Section]:
    places = [line.index for line in view.summary]
    sections = []
    for number, topic in enumerate(view.topics, 1):
        lines = view.summary[bisect_left(places, topic.first) : bisect_left(places, topic.last + 1)]
        if not lines and not view.settings.about and (best := view.best_line(topic)):
            lines = (best,)
        heading = f"{number}. {topic.title}" + (f" ({_time(topic.start)})" if topic.start is not None else "")
        sections.append(Section("summary", heading, quotes.items(lines), "Nothing in the summary."))
    return sections
