"""How the reader is looking at a frame: the place, the filters, and what is being stepped through."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from meetsum_core.meeting import Meeting
from meetsum_core.results import Keyword
from meetsum_core.retrieval.literal import find
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.people import speakers_by_word
from meetsum_core.text.words import tokenize
from meetsum_tui.browser.state.session import Frame

_CONTEXT = 3
_CHANGES = {"entered": "+ entered", "left": "− left"}


@dataclass(frozen=True)
class Trail:
    """Lines to step through: matches, mentions, a written sentence's links, or what a control changed."""

    label: str
    lines: tuple[int, ...]  # ascending
    texts: tuple[str, ...] = ()  # what to highlight in them: the first of these that a line holds
    notes: Mapping[int, str] = field(default_factory=dict)  # why a line is in it, where that cannot be seen
    is_search: bool = False

    @classmethod
    def of_search(cls, frame: Frame, text: str) -> "Trail":
        meeting = frame.view.meeting
        sides = {view.settings.transcript for view in frame.views}
        kind = "derived hypothesis" if meeting.asr and meeting.asr.derived else "hypothesis"
        matches = find(meeting, text)
        notes = {}
        for match in matches:
            if not ((match.in_human and "human" in sides) or (match.in_best and "asr" in sides)):
                where = "the human text" if match.in_human else f"{kind} {(match.hypothesis or 0) + 1}"
                notes[match.index] = f"≈ in {where}"
        return cls(text, tuple(match.index for match in matches), (text,), notes, is_search=True)

    @classmethod
    def of_keyword(cls, keyword: Keyword) -> "Trail":
        # A mention may be another form of the words, which a shorter beginning still finds.
        shortened = (keyword.text[:end] for end in range(len(keyword.text) - 1, 3, -1))
        return cls(keyword.text, keyword.mentions, (keyword.text, *shortened))

    def place_of(self, line: int) -> int | None:
        """From 1."""
        at = bisect_left(self.lines, line)
        return at + 1 if self.lines[at : at + 1] == (line,) else None


@dataclass(frozen=True)
class SpeakerFilter:
    name: str
    said: frozenset[int]
    named: frozenset[int]  # the lines in which others say the speaker's name

    @classmethod
    def of(cls, frame: Frame, name: str) -> "SpeakerFilter":
        view = frame.view
        said = frozenset(index for index in range(len(view.texts)) if view.speaker(index) == name)
        own = {label for label in view.meeting.speakers if view.curation.names.get(label, label) == name}
        by_word = speakers_by_word(view.meeting.utterances)
        names = {word for word, labels in by_word.items() if not own.isdisjoint(labels)}
        if name not in own:
            names |= set(tokenize(name)[:2]) - FUNCTION_WORDS
        bare = ([word.removesuffix("'s") for word in tokenize(text)] for text in view.texts)
        named = (index for index, words in enumerate(bare) if not names.isdisjoint(words))
        return cls(name, said, frozenset(named) - said)


@dataclass(frozen=True)
class Review:
    lines: tuple[int, ...]  # the listed items' in meeting order, then the candidates'
    at: int


@dataclass
class Reading:
    frame: Frame
    cursor: int = 0
    folded: bool = False
    speaker: SpeakerFilter | None = None
    unfolded: set[int] = field(default_factory=set)  # shown in spite of the fold or the filter
    trail: Trail | None = None
    review: Review | None = None
    cleaned: bool = False
    annotator: int | None = None
    picks: frozenset[int] | None = None  # the annotator's
    changes: dict[tuple[str, int], str] = field(default_factory=dict)  # (side, line) -> entered or left
    last_change: Trail | None = None  # outlasts those marks

    def __post_init__(self) -> None:
        self.meeting = self.frame.view.meeting
        self.cursor = self.first_spoken(self.cursor)

    @property
    def is_narrowed(self) -> bool:
        return self.folded or self.speaker is not None

    @property
    def summary_lines(self) -> Sequence[int]:
        """With those that have just left, for as long as they are marked."""
        lines = {*self.frame.summary, *(index for _, index in self.changes)}
        return sorted(lines & (self.speaker.said | self.speaker.named) if self.speaker else lines)

    @property
    def wanted_lines(self) -> Sequence[int]:
        """What the fold and the filter let through."""
        if self.folded:
            return self.summary_lines
        if self.speaker:
            own = self.speaker.said | self.speaker.named
            return [line for line in self.frame.spoken if line in own]
        return self.frame.spoken

    @property
    def shown_lines(self) -> Sequence[int]:
        wanted = self.wanted_lines
        if not self.unfolded and beyond(wanted, self.cursor - 1, 1) == self.cursor:
            return wanted
        return sorted({*wanted, *self.unfolded, self.cursor})

    def first_spoken(self, line: int) -> int:
        """From that line on; or the last one before it."""
        spoken = self.frame.spoken
        return spoken[min(bisect_left(spoken, line), len(spoken) - 1)]

    def spoken_between(self, before: int, after: int) -> int:
        return bisect_left(self.frame.spoken, after) - bisect_right(self.frame.spoken, before)

    @property
    def topic(self) -> int | None:
        firsts = [topic.first for topic in self.frame.topics]
        return max(bisect_right(firsts, self.cursor) - 1, 0) if firsts else None

    def take(self, frame: Frame) -> None:
        """Moves on to a new frame, noting the lines that entered or left on each side that stays."""
        before = {v.settings.transcript: v.chosen for v in self.frame.views if not v.curation.blank}
        same_question = frame.choice.settings.about == self.frame.choice.settings.about
        self.changes = {}
        for view in frame.views:
            if same_question and (side := view.settings.transcript) in before and not view.curation.blank:
                for index in view.chosen.keys() ^ before[side].keys():
                    self.changes[side, index] = "entered" if index in view.chosen else "left"
        if frame.choice != self.frame.choice:
            notes = {index: _CHANGES[change] for (_, index), change in self.changes.items()}
            stepping = self.trail is not None and self.trail is self.last_change
            self.last_change = Trail("changed", tuple(sorted(notes)), notes=notes) if notes else None
            self.trail = self.last_change if stepping else self.trail
        self.frame = frame if frame.is_complete else replace(frame, topics=self.frame.topics)

    def narrow(self) -> None:
        """After the fold or the filter has changed: the cursor goes to the nearest line that is left."""
        self.unfolded = set()
        if self.is_narrowed:
            self.cursor = min(self.wanted_lines, key=lambda i: abs(i - self.cursor), default=self.cursor)

    def unfold(self) -> None:
        """Shows a few more lines on each side of the unbroken stretch round the cursor."""
        shown, spoken = set(self.shown_lines), self.frame.spoken
        first = end = bisect_left(spoken, self.cursor)
        while first and spoken[first - 1] in shown:
            first -= 1
        while end < len(spoken) and spoken[end] in shown:
            end += 1
        self.unfolded.update(spoken[max(first - _CONTEXT, 0) : end + _CONTEXT])


def beyond(lines: Sequence[int], place: int, direction: int) -> int | None:
    """The nearest of some ascending lines that lies after a place, or before it."""
    at = bisect_right(lines, place) if direction > 0 else bisect_left(lines, place) - 1
    return lines[at] if 0 <= at < len(lines) else None


def line_at(meeting: Meeting, seconds: float) -> int:
    """The line that began last by then; the first, if none had."""
    starts = ((u.start, index) for index, u in enumerate(meeting.utterances) if u.start is not None)
    # Times are shown in whole seconds, so 4:12 means a line that starts at 4:12.8 too.
    whole = seconds == int(seconds)
    begun = ((at, -index) for start, index in starts if (at := int(start) if whole else start) <= seconds)
    return -max(begun, default=(0, 0))[1]
