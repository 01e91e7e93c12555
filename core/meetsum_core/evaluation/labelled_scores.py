"""The measures of a meeting's minutes, summary and titles against a labels file."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from meetsum_core.corpus.labels import LabelledItem, LabelledTopic, Labels
from meetsum_core.evaluation.keywords import TopicSpan, content_stems
from meetsum_core.results import Kind
from meetsum_core.text.words import tokenize

KEY_LINES_RATIO = 0.1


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


def topics_of(labels: Labels, length: int) -> Iterator[tuple[LabelledTopic, range, list[str]]]:
    """Each with its utterances, and the wording of the items whose key lines are among them."""
    edges = pairwise([*(topic.first - 1 for topic in labels.topics), length])
    for topic, (first, stop) in zip(labels.topics, edges, strict=True):
        written = [item.text for kind in Kind for item in labels.of(kind) if first < item.lines[0] <= stop]
        yield topic, range(first, stop), written


def business_topics(labels: Labels, length: int) -> list[TopicSpan]:
    """Each with its title and what was written of it as the reference for keywords."""
    return [
        TopicSpan(topic.title, span.start, span.stop - 1, frozenset(content_stems([topic.title, *written])))
        for topic, span, written in topics_of(labels, length)
        if topic.business
    ]
