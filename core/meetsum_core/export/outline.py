"""What each kind of document says, before a format decides how it looks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import counted, one_line
from meetsum_core.export.briefs import brief_of, recapped, shares_words, title_of, written_summary
from meetsum_core.results import ASIDES, Item, Kind, Line, Topic, Written
from meetsum_core.text.cleaning import cleaner_for
from meetsum_core.view import View

Reading = Callable[[str], str]  # the words shown for the exact ones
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
class Quote(Line):
    dropped: bool = False

    @classmethod
    def of(cls, line: Line, read: Reading = str) -> "Quote":
        place = line.index, line.id, line.speaker, line.start, line.end
        return cls(*place, read(line.text), line.score, line.hypothesis, line.pinned)

    @property
    def time(self) -> str:
        return format_time(self.start)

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
        return f"{self.text} {WRITTEN_MARK}" if self.by_model else self.text

    @property
    def deadline(self) -> str | None:
        """Shortened where the task's own words give it in full."""
        return re.sub("^(by|on) ", "", self.due) if self.due and self.due in self.text else self.due

    @property
    def parts(self) -> tuple[str, str, str, str]:
        """Its owner, text, deadline and source as they run on in one line, for a format to style."""
        owner, due = self.owner and f"{self.owner}: ", self.deadline and f" Due: {self.deadline}"
        return owner or "", self.marked, due or "", self.source and f" ({self.source})"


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
    time: str
    keywords: list[str]
    topic: Topic


@dataclass(frozen=True)
class Section:
    name: str  # summary, transcript or sources
    heading: str
    quotes: Sequence[Quote]
    when_empty: str = ""


@dataclass
class Outline:
    kind: str
    meeting: str
    title: str
    facts: str
    notes: list[str]
    asr_label: str | None
    speakers: Sequence[str] = ()
    listings: Sequence[Listing] = ()
    topics: Sequence[TopicRow] = ()
    sections: list[Section] = field(default_factory=list)


def build(view: View, kind: str, clean: bool, extras: Extras) -> Outline:
    read = cleaner_for(view.document) if clean else str
    name, label = view.meeting.name, asr_label(view)
    notes = [f"ASR: {label}"] if label else []
    if view.settings.about and kind in ("summary", "minutes"):
        notes.append(f"About: {one_line(view.settings.about)}")
    outline = Outline(kind, name, f"{kind.capitalize()} of {name}", _size(view), notes, label)
    if kind == "transcript":
        outline.sections = _recordings(view, read)
    elif kind == "summary":
        outline.sections = [Section(kind, "", [Quote.of(line, read) for line in view.summary])]
    elif kind == "keywords":
        outline.topics = _topic_rows(view, None)
    else:
        _add_heading(view, outline)
        _add_items(view, outline, read, extras)
    if extras.with_transcript and kind != "transcript":
        kept = [quote for quote in _transcript(view, read) if not quote.dropped]
        outline.sections.append(Section("transcript", "Transcript", kept))
    return outline


def asr_label(view: View) -> str | None:
    """Where the hypotheses shown come from, unless they are simply the user's own transcript."""
    asr = view.meeting.asr
    shown = asr and view.settings.transcript == "asr" and (view.meeting.has_human or asr.derived)
    return asr.origin if asr and shown else None


def sources(outline: Outline) -> list[Section]:
    """The lines behind what a model wrote, for a format that cannot fold them away."""
    written = (bullet for listing in outline.listings for bullet in listing.bullets if bullet.by_model)
    lines = {quote.index: quote for bullet in written for quote in bullet.quote}
    return [Section("sources", "What was said", [lines[index] for index in sorted(lines)])] if lines else []


def _add_heading(view: View, recap: Outline) -> None:
    meeting, english = view.meeting, view.document.english_lines
    date = f"{meeting.date.day} {meeting.date:%B %Y}" if meeting.date else ""
    words = re.split(r"[\s_]+" if " " in meeting.name else "[ _-]+", _NOT_A_TITLE.sub(" ", meeting.name))
    title = meeting.title or " ".join(filter(None, words)).strip(" -") or meeting.name
    origin = "the transcript" if title == meeting.name else meeting.name
    names = [name for name, _ in view.talk.most_common()]
    others = len(names) - _NAMED_SPEAKERS
    recap.title = f"Minutes of {title}"
    recap.facts = " · ".join(filter(None, [date, _length(view), f"drawn from {origin}"]))
    recap.speakers = [*names[:_NAMED_SPEAKERS], f"{others} others"] if others > 1 else names
    if english.any() and not english.all():
        recap.notes.append("Items are found only in the English parts of the talk.")


def _add_items(view: View, recap: Outline, read: Reading, extras: Extras) -> None:
    written, sentences = extras.written, []
    for text, lines in written_summary(view, written):
        quote = [Quote.of(line, read) for line in lines]
        sentences.append(Bullet(text, quote[0], quote, quote[0].time, by_model=True))
    listings = [Listing(None, "Summary", sentences)]
    nothing = "None found." if view.document.is_english else "These are found only in English."
    for kind in Kind:
        bullets = [_bullet(view, item, read, written) for item in recapped(view, kind, full=extras.full)]
        # That nothing was decided or taken on is news; that nothing else stood out is not.
        when_empty = nothing if kind in (Kind.DECISION, Kind.ACTION) else ""
        listings.append(Listing(kind, kind.heading, bullets, when_empty))
    recap.topics = _topic_rows(view, written)
    if extras.full:
        withdrawn = [_bullet(view, item, read, written) for item in view.minutes.withdrawn]
        listings.append(Listing(None, "Taken back", withdrawn))
        recap.sections = [_topic_summary(view, row, read) for row in recap.topics]
    recap.listings = [listing for listing in listings if listing.bullets or listing.when_empty]
    if written and (sources(recap) or any(row.title != row.topic.title for row in recap.topics)):
        note = f"{WRITTEN_MARK} marks what a language model wrote ({written.model}); the rest is quoted."
        recap.notes.append(note)


def _bullet(view: View, item: Item, read: Reading, written: Written | None) -> Bullet:
    brief, is_task = brief_of(view, item, written), item.kind == Kind.ACTION and not item.withdrawn_by
    title = (title_of(view, brief.topic, written) or brief.topic.title) if brief.topic else ""
    speaker = None if is_task and item.owner == item.line.speaker else item.line.speaker
    source = [", ".join(filter(None, [speaker, format_time(item.line.start)]))]
    if len(view.topics) > 1 and title not in ASIDES and not shares_words(brief.text, title):
        source.append(title)
    if by := item.withdrawn_by:
        source.append(f"taken back at {format_time(by.start) or by.id}")
    return Bullet(
        brief.text,
        Quote.of(item.line, read),
        [Quote.of(line, read) for line in brief.quote],
        " · ".join(filter(None, source)),
        brief.by_model,
        brief.by_model or bool(item.wording),
        title,
        *((item.owner, item.due, item.done) if is_task else ()),
    )


def _topic_rows(view: View, written: Written | None) -> list[TopicRow]:
    rows = []
    for number, topic in enumerate(view.topics, 1):
        worded = title_of(view, topic, written)
        title = f"{worded} {WRITTEN_MARK}" if worded else topic.title
        keywords = [keyword.text for keyword in topic.keywords]
        rows.append(TopicRow(number, title, format_time(topic.start), keywords, topic))
    return rows


def _topic_summary(view: View, row: TopicRow, read: Reading) -> Section:
    lines = [line for line in view.summary if row.topic.first <= line.index <= row.topic.last]
    if not lines and not view.settings.about and (best := view.best_line(row.topic)):
        lines = [best]
    heading = f"{row.number}. {row.title}" + (f" ({row.time})" if row.time else "")
    return Section("summary", heading, [Quote.of(line, read) for line in lines], "Nothing in the summary.")


def _transcript(view: View, read: Reading) -> Iterator[Quote]:
    """Not through `view.line`, whose scores would need the encoder."""
    for index, said in enumerate(view.meeting.utterances):
        if text := read(view.texts[index]):
            dropped = index in view.curation.dropped
            yield Quote(index, said.id, view.speaker(index), said.start, said.end, text, 0.0, dropped=dropped)


def _recordings(view: View, read: Reading) -> list[Section]:
    sections: dict[str, list[Quote]] = {}
    for quote in _transcript(view, read):
        sections.setdefault(view.meeting.utterances[quote.index].recording or "", []).append(quote)
    return [Section("transcript", heading, quotes) for heading, quotes in sections.items()]


def _length(view: View) -> str:
    if not view.meeting.duration:
        return counted(view.total_words, "word")
    hours, minutes = divmod(max(round(view.meeting.duration / 60), 1), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)


def _size(view: View) -> str:
    counts = (("speaker", len(view.talk)), ("word", view.total_words))
    facts = [counted(count, noun) for noun, count in counts if count]
    return ", ".join(filter(None, [format_time(view.meeting.duration), *facts]))
