"""The plain values that a View is made of. An `index` is an utterance's position in the meeting."""

from dataclasses import dataclass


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


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    first: int
    last: int
    start: float | None
    end: float | None
    keywords: tuple[Keyword, ...]  # best first


@dataclass(frozen=True, slots=True)
class Finding:
    """An utterance that may be a decision, an action item or a problem."""

    index: int
    score: float
    context: tuple[int, ...] = ()  # the neighbours needed to understand it
    owner: str | None = None
    due: str | None = None


@dataclass(frozen=True, slots=True)
class Item:
    line: Line
    quote: tuple[Line, ...]  # the line among its context, in meeting order
    owner: str | None = None
    due: str | None = None


@dataclass(frozen=True, slots=True)
class Minutes:
    """Each section is best first, and empty where nothing is likely."""

    decisions: tuple[Item, ...]
    actions: tuple[Item, ...]
    problems: tuple[Item, ...]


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
