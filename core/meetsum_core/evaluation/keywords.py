"""Keywords against what annotators wrote about a topic, by the n-best paper's lenient match of stems."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from statistics import fmean

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from meetsum_core.annotations import Annotations
from meetsum_core.evaluation.overlap import PRF
from meetsum_core.evaluation.sizes import utterance_sizes
from meetsum_core.meeting import Chapter, Meeting
from meetsum_core.results import Topic
from meetsum_core.text.layers import stem_words
from meetsum_core.text.words import tokenize

TOP = 5
_LEAST_WORDS = 150
_LEAST_TOPICS = 4


@dataclass(frozen=True)
class TopicSpan:
    """One span of an annotated topic. Its reference is the title plus the minutes linked to the span."""

    title: str
    first: int
    last: int
    reference: frozenset[str]  # content stems
    keywords: tuple[str, ...] = field(default=(), compare=False)  # the most wanted first


def content_stems(texts: Iterable[str]) -> list[str]:
    """The distinct stems of the words that are not stop words, in order."""
    words = (word for text in texts for word in tokenize(text))
    kept = [word for word in words if word.partition("'")[0] not in ENGLISH_STOP_WORDS]
    return list(dict.fromkeys(stem_words(kept)))


def segments(meeting: Meeting, annotations: Annotations) -> list[TopicSpan]:
    """The topic spans of 150 words or more, in meeting order."""
    sizes = utterance_sizes(meeting)
    minutes = [sentence for reference in annotations.references for sentence in reference.minutes]
    found = []
    for topic in annotations.topics:
        for first, last in topic.spans:
            if sizes[first : last + 1].sum() >= _LEAST_WORDS:
                linked = (s.text for s in minutes if any(first <= link <= last for link in s.links))
                uses = Counter(stem for text in (topic.text, *linked) for stem in content_stems([text]))
                found.append(
                    TopicSpan(topic.text, first, last, frozenset(uses), tuple(dict(uses.most_common())))
                )
    return sorted(found, key=lambda segment: (segment.first, segment.last))


def chapterings(spans: Sequence[TopicSpan], length: int) -> list[tuple[list[Chapter], list[TopicSpan]]]:
    """Untitled chapters for an Analysis, such that each segment is exactly one topic.

    Segments can overlap, and chapters cannot, so a meeting may need more than one set.
    """
    groups: list[list[TopicSpan]] = []
    for segment in spans:
        if free := next((group for group in groups if group[-1].last < segment.first), None):
            free.append(segment)
        else:
            groups.append([segment])
    edges = ({0, *(edge for s in group for edge in (s.first, s.last + 1))} - {length} for group in groups)
    return [(list(map(Chapter, sorted(firsts))), group) for firsts, group in zip(edges, groups, strict=True)]


def precision_at_5(keywords: Iterable[str], reference: Set[str]) -> float:
    """The share of the keywords' first five content stems in the reference. Fewer still divide by five."""
    return sum(stem in reference for stem in content_stems(keywords)[:TOP]) / TOP


def keyword_f(keywords: Iterable[str], annotators: Sequence[Iterable[str]]) -> PRF:
    """The paper's measure: against each annotator's keywords in turn, word by word, then averaged."""
    offered = set(content_stems(keywords))
    scores = [PRF.from_sets(offered, set(content_stems(wanted))) for wanted in annotators]
    return PRF(*map(fmean, zip(*scores, strict=True)))


def overused(topics: Sequence[Topic]) -> list[str]:
    """The keywords in the top five of more than half the topics, where there are four or more."""
    counts = Counter(keyword.text.lower() for topic in topics for keyword in topic.keywords[:TOP])
    return [
        text for text, count in counts.items() if len(topics) >= _LEAST_TOPICS and 2 * count > len(topics)
    ]
