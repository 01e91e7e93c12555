"""The plain values that a View is made of. An `index` is an utterance's position in the meeting."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from meetsum_core.common.reprs import short_repr


@dataclass(frozen=True, slots=True)
class Line:
    """A quote: an utterance with its score."""

    index: int
    id: str
    speaker: str | None
    start: float | None
    end: float | None
    text: str
    score: float
    hypothesis: int = 0  # the place of `text` in the utterance's n-best list
    pinned: bool = False


@dataclass(frozen=True, slots=True)
class Keyword:
    text: str
    score: float
    mentions: tuple[int, ...]  # the utterances of its topic that say it


ASIDES = OPENING, CLOSING, ASIDE = "Opening", "Closing", "Aside"  # the titles of talk with no subject


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    first: int
    last: int
    start: float | None
    end: float | None
    keywords: tuple[Keyword, ...]  # best first
    named: bool = False  # its title is the user's or the file's, and was not found


class Kind(StrEnum):
    """What an item of the minutes is."""

    POINT = "point"
    DECISION = "decision"
    ACTION = "action"
    PROBLEM = "problem"

    @property
    def section(self) -> str:
        """Its list's name in Minutes, in JSON and in labels."""
        return f"{self}s"

    @property
    def noun(self) -> str:
        nouns = {Kind.POINT: "key point", Kind.ACTION: "action item", Kind.PROBLEM: "open problem"}
        return nouns.get(self, self.value)

    @property
    def heading(self) -> str:
        return f"{self.noun.capitalize()}s"


OUTCOMES = (Kind.DECISION, Kind.ACTION, Kind.PROBLEM)


@dataclass(frozen=True, slots=True)
class Finding:
    """What the models take for an item, before a reader's corrections. `index` is its key line."""

    kind: Kind
    index: int
    score: float
    context: tuple[int, ...] = ()  # the other lines that it needs: a request, a subject, an acceptance
    owner: str | None = None
    due: str | None = None
    listed: bool = True  # False for a candidate, which only a review shows
    withdrawn_by: int | None = None  # the line that takes it back


@dataclass(frozen=True, slots=True)
class Item:
    kind: Kind
    line: Line
    quote: tuple[Line, ...]  # the line among its context, in meeting order
    owner: str | None = None
    due: str | None = None
    withdrawn_by: Line | None = None
    wording: str | None = None  # the user's own or a language model's, in place of the quote
    done: bool = False

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class Minutes:
    """Each section is empty where nothing is likely."""

    decisions: tuple[Item, ...]
    actions: tuple[Item, ...]
    problems: tuple[Item, ...]
    points: tuple[Item, ...] = ()
    withdrawn: tuple[Item, ...] = ()
    candidates: tuple[Item, ...] = ()  # unlisted, likeliest first

    __repr__ = short_repr

    def of(self, kind: Kind) -> tuple[Item, ...]:
        items: tuple[Item, ...] = getattr(self, kind.section)
        return items

    @property
    def listed(self) -> tuple[Item, ...]:
        return (*self.decisions, *self.actions, *self.problems, *self.points, *self.withdrawn)

    def at(self, index: int) -> Item | None:
        """The item or candidate whose key line that is."""
        return next((item for item in (*self.listed, *self.candidates) if item.line.index == index), None)


class Sentence(NamedTuple):
    text: str
    lines: tuple[Line, ...]  # those that it was written from


@dataclass(frozen=True, slots=True)
class Written:
    """A language model's words for a meeting."""

    model: str = ""
    items: dict[tuple[Kind, int], Sentence] = field(default_factory=dict)  # by kind and key line
    titles: dict[tuple[int, str], Sentence] = field(default_factory=dict)  # by first line and found title
    summary: tuple[Sentence, ...] = ()
    failure: str | None = None  # why the rest is quoted, in one line

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class SpeakerShare:
    speaker: str
    talk: float  # of the meeting's words
    summary: float  # of the summary's words


@dataclass(frozen=True, slots=True)
class Reason:
    name: str
    push: float  # above 0 raises the utterance's score over that of a usual one


@dataclass(frozen=True, slots=True)
class Explanation:
    verdict: str  # why the utterance is in the summary or not, in a sentence
    rank: int | None  # from 1; None where the method does not rank it
    score: float
    reasons: tuple[Reason, ...]  # strongest first
    features: dict[str, dict[str, float]]  # feature -> level -> value; empty for an utterance of stop words

    __repr__ = short_repr
