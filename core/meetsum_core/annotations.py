"""What labellers added to a meeting. Only evaluation, training and the reference overlay read it."""

from dataclasses import dataclass

from meetsum_core.common.reprs import short_repr

Span = tuple[int, int]  # utterance positions, both ends included


@dataclass(frozen=True, slots=True)
class MinuteSentence:
    section: str  # abstract, decisions, actions, problems or progress
    text: str
    links: tuple[int, ...]  # utterance positions

    @property
    def is_blank(self) -> bool:
        """Annotators wrote "NA" in a section that had nothing."""
        return not self.links and self.text.strip("*. ").upper() in ("", "NA")


@dataclass(frozen=True)
class Reference:
    """One annotator's written minutes. The utterances that they link to are the extractive summary."""

    annotator: str
    minutes: tuple[MinuteSentence, ...]

    __repr__ = short_repr

    @property
    def utterances(self) -> frozenset[int]:
        return frozenset(link for sentence in self.minutes for link in sentence.links)


@dataclass(frozen=True, slots=True)
class Passage:
    """A topic's title or a question, with the stretches of the meeting that it is about."""

    text: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Annotations:
    labelled_by: str  # shown beside every score that comes from them
    references: tuple[Reference, ...] = ()
    topics: tuple[Passage, ...] = ()
    questions: tuple[Passage, ...] = ()

    __repr__ = short_repr
