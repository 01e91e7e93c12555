"""The measures of a meeting's minutes, summary and titles against a labels file."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from meetsum_core.common.arrays import Ints
from meetsum_core.corpus.labels import LabelledItem, Labels
from meetsum_core.evaluation.keywords import TopicSpan, content_stems, keyword_f
from meetsum_core.results import Kind, Topic
from meetsum_core.text.words import tokenize

KEY_LINES_RATIO = 0.1
REVIEWED_LINES = 60 / 9000  # a word


def matches(key_lines: Iterable[int], labelled: Sequence[LabelledItem]) -> Iterator[LabelledItem | None]:
    """For each listed line, the labelled item that holds it and that no earlier one has hit."""
    left = list(labelled)
    for index in key_lines:
        if hit := next((item for item in left if index + 1 in item.lines), None):
            left.remove(hit)
        yield hit


def same_owner(found: str | None, labelled: str | None) -> bool:
    """They have a name in common, or both are missing. "Speaker 1" and "Speaker 2" have none."""
    shared = set(tokenize(found or "")) & set(tokenize(labelled or ""))
    return bool(shared - {"speaker", "the", "and"}) or not (found or labelled)


def key_line_share(chosen: Collection[int], labels: Labels) -> float | None:
    firsts = [item.lines[0] - 1 for kind in Kind if kind is not Kind.PROBLEM for item in labels.of(kind)]
    return sum(index in chosen for index in firsts) / len(firsts) if firsts else None


def business_topics(labels: Labels, length: int) -> list[TopicSpan]:
    """Each with its title and what was written of it as the reference for keywords."""
    spans = pairwise([*(topic.first - 1 for topic in labels.topics), length])
    items = [item for kind in Kind for item in labels.of(kind)]
    return [
        TopicSpan(topic.title, first, stop - 1, frozenset(content_stems([topic.title, *written])))
        for topic, (first, stop) in zip(labels.topics, spans, strict=True)
        for written in [[item.text for item in items if first < item.lines[0] <= stop]]
        if topic.business
    ]


def title_f(labelled: TopicSpan, found: Sequence[Topic], sizes: Ints) -> float:
    """Against the topic that shares most words with it."""
    nearest = max(
        found, key=lambda t: sizes[max(t.first, labelled.first) : min(t.last, labelled.last) + 1].sum()
    )
    return keyword_f([nearest.title], [[labelled.title]]).f
