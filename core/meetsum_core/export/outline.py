"""What each kind of document says, before a format decides how it looks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import one_line
from meetsum_core.export.briefs import brief_of, recapped, shares_words, title_of, written_summary
from meetsum_core.results import ASIDES, Item, Kind, Line, Topic, Written
from meetsum_core.text.cleaning import cleaner_for
from meetsum_core.view import View

WRITTEN_MARK = "✎"
_NAMED_SPEAKERS = 24
# A file's ending, a date, and what recorders add to a name.
_NOT_A_TITLE = re.compile(
    r"(\.transcript|\.cc)?\.[a-z]\w{1,4}$|(GMT)?20\d\d([-_.]\d\d?[-_.]\d\d?|\d{4}(-\d{6})?)(?!\d)"
)


@dataclass(frozen=True)
class Extras:
    """What a document holds beyond the usual."""

    full: bool = False  # the minutes add what was taken back, and each topic's summary
    with_transcript: bool = False
    written: Written | None = None


@dataclass(frozen=True, slots=True)
class Quote:
    index: int
    id: str
    speaker: str | None
    start: float | None
    end: float | None
    text: str
    score: float | None = None
    dropped: bool = False

    @classmethod
    def of(cls, line: Line) -> "Quote":
        return cls(line.index, line.id, line.speaker, line.start, line.end, line.text, line.score)

    @property
    def time(self) -> str:
        return _time(self.start)

    @property
    def marked(self) -> str:
        return f"[dropped] {self.text}" if self.dropped else self.text


@dataclass(frozen=True)
class Bullet:
    """An item of the recap, or a sentence of its written summary."""

    text: str
    key: Quote
    quote: Sequence[Quote]  # the key line among its context
    source: str  # who said it, when, and on which topic
    by_model: bool
    is_worded: bool = True  # by a model or the user
    topic: str = ""
    owner: str | None = None
    due: str | None = None
    done: bool | None = None  # None for what is no task

    @property
    def marked(self) -> str:
        return _marked(self.text, self.by_model)

    @property
    def deadline(self) -> str | None:
        """Shortened where the task's own words give it in full."""
        return re.sub("^(by|on) ", "", self.due) if self.due and self.due in self.text else self.due


@dataclass(frozen=True)
class Listing:
    kind: Kind | None
    heading: str
    bullets: Sequence[Bullet]
    when_empty: str = ""


@dataclass(frozen=True)
class TopicRow:
    number: int
    title: str
    topic: Topic

    @property
    def time(self) -> str:
        return _time(self.topic.start)

    @property
    def keywords(self) -> list[str]:
        return [keyword.text for keyword in self.topic.keywords]


@dataclass(frozen=True)
class Section:
    name: str  # summary, transcript or sources
    heading: str
    items: Sequence[Sequence[Quote]]  # each a line alone, or a passage
    when_empty: str = ""


@dataclass(frozen=True)
class Outline:
    kind: str
    meeting: str
    title: str
    facts: str
    notes: Sequence[str]
    asr_label: str | None
    speakers: Sequence[str] = ()
    listings: Sequence[Listing] = ()
    topics: Sequence[TopicRow] = ()
    sections: Sequence[Section] = ()


def build(view: View, kind: str, clean: bool, extras: Extras) -> Outline:
    quotes = _Quotes(view, clean)
    name, label = view.meeting.name, asr_label(view)
    notes = [f"ASR: {label}"] if label else []
    if view.settings.about and kind in ("summary", "minutes"):
        notes.append(f"About: {one_line(view.settings.about)}")
    outline = Outline(kind, name, f"{kind.capitalize()} of {name}", _size(view), notes, label)
    if kind == "transcript":
        return replace(outline, sections=_recordings(view, quotes.transcript()))
    if kind == "summary":
        outline = replace(outline, sections=[Section(kind, "", quotes.items(view.summary))])
    elif kind == "keywords":
        outline = replace(outline, topics=_topic_rows(view, None))
    else:
        outline = _recap(view, outline, quotes, extras)
    if extras.with_transcript:
        kept = [[quote] for quote in quotes.transcript() if quote.text and not quote.dropped]
        return replace(outline, sections=[*outline.sections, Section("transcript", "Transcript", kept)])
    return outline


def asr_label(view: View) -> str | None:
    """Where the hypotheses shown come from, unless they are simply the user's own transcript."""
    asr = view.meeting.asr
    shown = asr and view.settings.transcript == "asr" and (view.meeting.has_human or asr.derived)
    return asr.origin if asr and shown else None


def sources(outline: Outline) -> list[Section]:
    """The lines behind what a model wrote, for a format that cannot fold them away."""
    written = (bullet for listing in outline.listings for bullet in listing.bullets if bullet.by_model)
    lines = {quote.index: [quote] for bullet in written for quote in bullet.quote}
    return [Section("sources", "What was said", [lines[index] for index in sorted(lines)])] if lines else []


class _Quotes:
    def __init__(self, view: View, clean: bool) -> None:
        self._view = view
        self._read = cleaner_for(view.document) if clean else str

    def of(self, line: Line) -> Quote:
        return replace(Quote.of(line), text=self._read(line.text))

    def items(self, lines: Iterable[Line]) -> list[list[Quote]]:
        return [[self.of(line)] for line in lines]

    def transcript(self) -> list[Quote]:
        view, dropped = self._view, self._view.curation.dropped
        return [
            Quote(i, said.id, view.speaker(i), said.start, said.end, self._read(text), dropped=i in dropped)
            for i, (said, text) in enumerate(zip(view.meeting.utterances, view.texts, strict=True))
        ]


def _recap(view: View, outline: Outline, quotes: _Quotes, extras: Extras) -> Outline:
    def bullets(items: Iterable[Item]) -> list[Bullet]:
        in_order = sorted(items, key=lambda item: item.line.index)
        return [_bullet(view, item, quotes, extras.written) for item in in_order]

    meeting, minutes, written = view.meeting, view.minutes, extras.written
    sentences = [
        Bullet(text, quotes.of(lines[0]), [*map(quotes.of, lines)], _time(lines[0].start), by_model=True)
        for text, lines in written_summary(view, written)
    ]
    nothing = "None found." if view.document.is_english else "These are found only in English."
    # That nothing was decided or taken on is news; that nothing else stood out is not.
    empty = {Kind.DECISION: nothing, Kind.ACTION: nothing}
    listings = [
        Listing(None, "Summary", sentences),
        *(
            Listing(kind, kind.heading, bullets(recapped(view, kind, full=extras.full)), empty.get(kind, ""))
            for kind in Kind
        ),
        Listing(None, "Taken back", bullets(minutes.withdrawn) if extras.full else ()),
    ]
    date = f"{meeting.date.day} {meeting.date:%B %Y}" if meeting.date else ""
    words = re.split(r"[\s_]+" if " " in meeting.name else "[ _-]+", _NOT_A_TITLE.sub(" ", meeting.name))
    title = meeting.title or " ".join(filter(None, words)).strip(" -") or meeting.name
    origin = "the transcript" if title == meeting.name else meeting.name
    names = [name for name, _ in view.talk.most_common()]
    others = len(names) - _NAMED_SPEAKERS
    recap = replace(
        outline,
        title=f"Minutes of {title}",
        facts=" · ".join(filter(None, [date, _length(view), f"drawn from {origin}"])),
        speakers=[*names[:_NAMED_SPEAKERS], f"{others} others"] if others > 1 else names,
        listings=[listing for listing in listings if listing.bullets or listing.when_empty],
        topics=_topic_rows(view, written),
    )
    if view.document.english_lines.any() and not view.document.english_lines.all():
        recap = replace(recap, notes=[*recap.notes, "Items are found only in the English parts of the talk."])
    if written and (sources(recap) or any(row.title != row.topic.title for row in recap.topics)):
        note = f"{WRITTEN_MARK} marks what a language model wrote ({written.model}); the rest is quoted."
        recap = replace(recap, notes=[*recap.notes, note])
    return replace(recap, sections=[_topic_summary(view, row, quotes) for row in recap.topics if extras.full])


def _bullet(view: View, item: Item, quotes: _Quotes, written: Written | None) -> Bullet:
    brief, is_task = brief_of(view, item, written), item.kind == Kind.ACTION and not item.withdrawn_by
    title = (title_of(view, brief.topic, written) or brief.topic.title) if brief.topic else ""
    speaker = None if is_task and item.owner == item.line.speaker else item.line.speaker
    source = [", ".join(filter(None, [speaker, _time(item.line.start)]))]
    if len(view.topics) > 1 and title not in ASIDES and not shares_words(brief.text, title):
        source.append(title)
    if by := item.withdrawn_by:
        source.append(f"taken back at {_time(by.start) or by.id}")
    return Bullet(
        brief.text,
        quotes.of(item.line),
        [quotes.of(line) for line in brief.quote],
        " · ".join(filter(None, source)),
        brief.by_model,
        brief.by_model or bool(item.wording),
        title,
        *((item.owner, item.due, item.done) if is_task else ()),
    )


def _topic_rows(view: View, written: Written | None) -> list[TopicRow]:
    titles = [title_of(view, topic, written) for topic in view.topics]
    return [
        TopicRow(number, _marked(title or topic.title, bool(title)), topic)
        for number, (title, topic) in enumerate(zip(titles, view.topics, strict=True), 1)
    ]


def _topic_summary(view: View, row: TopicRow, quotes: _Quotes) -> Section:
    lines = [line for line in view.summary if row.topic.first <= line.index <= row.topic.last]
    if not lines and not view.settings.about and (best := view.best_line(row.topic)):
        lines = [best]
    heading = f"{row.number}. {row.title}" + (f" ({row.time})" if row.time else "")
    return Section("summary", heading, quotes.items(lines), "Nothing in the summary.")


def _recordings(view: View, quotes: Sequence[Quote]) -> list[Section]:
    sections: dict[str, list[list[Quote]]] = {}
    for utterance, quote in zip(view.meeting.utterances, quotes, strict=True):
        if quote.text:
            sections.setdefault(utterance.recording or "", []).append([quote])
    return [Section("transcript", heading, items) for heading, items in sections.items()]


def _marked(text: str, by_model: bool) -> str:
    return f"{text} {WRITTEN_MARK}" if by_model else text


def _time(seconds: float | None) -> str:
    return "" if seconds is None else format_time(seconds)


def _length(view: View) -> str:
    if not view.meeting.duration:
        return f"{view.total_words:,} word{'s' * (view.total_words != 1)}"
    hours, minutes = divmod(max(round(view.meeting.duration / 60), 1), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)


def _size(view: View) -> str:
    counts = (("speaker", len(view.talk)), ("word", view.total_words))
    facts = [f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts if count]
    return ", ".join(filter(None, [_time(view.meeting.duration), *facts]))
