"""The choices that shape a View. Imports nothing heavy, so that --help can list the values."""

from dataclasses import dataclass, field
from math import inf
from numbers import Integral, Real
from pathlib import Path
from types import UnionType
from typing import Literal

from meetsum_core.common.plugins import installed_rankers, load_ranker
from meetsum_core.errors import InputError
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.results import Kind

METHODS = ("best", "maxent", "mmr", "mmr-pooled")
FROM_SCORES = "scores"  # the method that reads another system's ranking from Settings.scores
NORMALIZED_METHODS = ("best", "maxent")
MMR_METHODS = ("mmr", "mmr-pooled")
LEVELS = ("mt", "spkr", "turn")
PAPER_NORM = ("paper",)
TRANSCRIPTS = ("human", "asr")
KEYWORD_METHODS = ("phrases", "tfidf")
IDF_SOURCES = ("meetings", "utterances")
DEPTHS = (*range(1, 11), 15, 20)


def _require(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")


def _require_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise InputError(f"{name} must be {wanted}, not {value!r}")


@dataclass(frozen=True)
class Size:
    """How long a summary is: a share of the words, a number of words, or a number of utterances."""

    amount: float = 0.16
    unit: Literal["ratio", "words", "lines"] = "ratio"

    def __post_init__(self) -> None:
        _require("unit", self.unit, ("ratio", "words", "lines"))
        _require_type(self.unit, self.amount, Real, "a number")
        if self.unit == "ratio" and not 0 < self.amount <= 1:
            raise InputError("ratio must be above 0 and at most 1, such as 0.16 or 16%")
        if self.unit != "ratio" and not 1 <= self.amount < inf:
            raise InputError(f"{self.unit} must be 1 or more")


@dataclass(frozen=True)
class Settings:
    method: str = "best"  # one of METHODS, an installed ranker, MODULE:NAME, or FROM_SCORES
    norm: tuple[str, ...] = LEVELS
    nbest: int = 1  # no greater depth scores as well on every dev set; see docs/research/methods.md
    size: Size = Size()
    transcript: str = "human"
    about: str | None = None  # a question that the summary should answer
    top: int | None = None  # the most keywords a topic, or items a section of the minutes
    keywords: str = "phrases"
    scores: str | Path | None = None  # a file of id<TAB>score lines, or a folder with one for each meeting
    relevance_weight: float | None = None  # MMR's lambda, in place of the fitted one
    idf: str = "meetings"  # the documents over which MMR and TF-IDF keywords count a word's rarity

    @property
    def ranker(self) -> tuple[object, ...]:
        """What a ranking depends on, beside the transcript and the depth."""
        if self.method in MMR_METHODS:
            return self.method, self.relevance_weight, self.idf
        return self.method, self.scores, self.norm

    @property
    def most_keywords(self) -> int:
        """Of a topic, and the most key points. Items have no such limit by default."""
        return 5 if self.top is None else self.top

    def __post_init__(self) -> None:
        _require_type("method", self.method, str, 'a name, such as "mmr" or "__main__:my_ranker"')
        _require_type("norm", self.norm, tuple | list | set | frozenset, 'a tuple, such as ("mt", "spkr")')
        _require_type("nbest", self.nbest, Integral, "a whole number")
        _require_type("size", self.size, Size, 'a Size, such as Size(0.16) or Size(10, "lines")')
        _require_type("about", self.about, str | None, "a question, or None")
        _require_type("top", self.most_keywords, Integral, "a whole number")
        _require_type("scores", self.scores, str | Path | None, "the path of a file")
        if self.method == FROM_SCORES:
            if not self.scores:
                raise InputError(f"method {FROM_SCORES} needs the scores: a file of id<TAB>score lines")
        elif ":" in self.method:
            load_ranker(self.method)
        elif self.method not in METHODS:
            _require("method", self.method, (*METHODS, *installed_rankers(), "MODULE:NAME"))
        _require("transcript", self.transcript, TRANSCRIPTS)
        _require("keywords", self.keywords, KEYWORD_METHODS)
        _require("idf", self.idf, IDF_SOURCES)
        _require_type("relevance_weight", self.relevance_weight, float | int | None, "a number, or None")
        if not 0 <= (self.relevance_weight or 0) <= 1:
            raise InputError("lambda, the relevance_weight, must be from 0 to 1")
        if tuple(self.norm) != PAPER_NORM and not (self.norm and all(level in LEVELS for level in self.norm)):
            raise InputError(f"norm must be a list of {', '.join(LEVELS)}, or paper")
        if not 1 <= self.nbest <= MAX_DEPTH:
            raise InputError(f"nbest must be from 1 to {MAX_DEPTH}")
        if self.most_keywords < 1:
            raise InputError("top must be 1 or more")
        # One spelling for each set of levels, so that equal settings compare equal.
        object.__setattr__(self, "norm", tuple(n for n in LEVELS + PAPER_NORM if n in self.norm))


@dataclass(frozen=True)
class ItemChange:
    """What a reader has said of a line's item. None leaves a field to the models, and "" empties it."""

    kind: Kind | None = None
    listed: bool | None = None  # accepted or rejected
    stands: bool = False  # although a later line seems to take it back
    wording: str | None = None
    owner: str | None = None
    due: str | None = None
    done: bool = False


@dataclass(frozen=True)
class TopicChange:
    begins: bool = True  # False merges the topic that began at the line into the one before
    title: str | None = None


@dataclass(frozen=True)
class Curation:
    """A reader's corrections, by utterance position. Evaluation never passes any."""

    pinned: frozenset[int] = frozenset()
    dropped: frozenset[int] = frozenset()
    names: dict[str, str] = field(default_factory=dict)  # a speaker's label in the file -> the name shown
    pinned_for: dict[int, str] = field(default_factory=dict)  # a pinned line -> the question it answers
    speakers: dict[int, str] = field(default_factory=dict)  # a line -> the name of whom it was given to
    items: dict[int, ItemChange] = field(default_factory=dict)  # by key line
    topics: dict[int, TopicChange] = field(default_factory=dict)  # by first line
    blank: bool = False  # nothing is suggested: the summary, items and topics are the reader's alone

    def speaker(self, index: int, label: str | None) -> str | None:
        """The name shown for a line that the file gives to `label`."""
        return self.speakers.get(index) or (label and self.names.get(label, label))
