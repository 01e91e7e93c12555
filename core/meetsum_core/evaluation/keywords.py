"""Keywords against what annotators wrote about a topic, by the n-best paper's lenient match of stems."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from meetsum_core.analysis import Analysis
from meetsum_core.annotations import Annotations
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.counts import PRF, utterance_sizes
from meetsum_core.evaluation.own_files import file_of, files_of, read_topics
from meetsum_core.evaluation.tasks import Measure, Request, Task, idf_name, input_name
from meetsum_core.meeting import Chapter, Meeting
from meetsum_core.results import Topic
from meetsum_core.settings import Settings
from meetsum_core.text.language import ENGLISH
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
    return list(dict.fromkeys(ENGLISH.stem(kept)))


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
                most_used = tuple(stem for stem, _ in uses.most_common())
                found.append(TopicSpan(topic.text, first, last, frozenset(uses), most_used))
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
    most = [text for text, count in counts.items() if 2 * count > len(topics)]
    return most if len(topics) >= _LEAST_TOPICS else []


def keywords_of(case: Case, settings: Settings, spans: Sequence[TopicSpan]) -> list[list[str]]:
    """The system's keywords for each span, with the span given to it as a topic."""
    found: dict[TopicSpan, list[str]] = {}
    for chapters, group in chapterings(spans, len(case.meeting.utterances)):
        firsts = {0, *(case.seen_from(chapter.first) for chapter in chapters)} - {len(case.seen.utterances)}
        topics = case.analysis_with(chapters=tuple(map(Chapter, sorted(firsts)))).view(settings).topics
        keywords = {topic.first: [keyword.text for keyword in topic.keywords] for topic in topics}
        found |= {span: keywords.get(case.seen_from(span.first), []) for span in group}
    return [found[span] for span in spans]


def measure(case: Case, request: Request) -> Iterator[Measure]:
    files = files_of(request.keyword_references, case.name)
    spans = [span for file in files for span in _listed(case, file) if span.keywords]
    spans = spans if files else segments(case.meeting, case.annotations)
    if not spans:
        return
    systems = TASK.rows([*request.ours, replace(request.settings, keywords="tfidf")])
    found = {}
    if request.keywords:
        own, most = _listed(case, file_of(request.keywords, case.name)), request.settings.most_keywords
        nearest = (max(own, key=lambda o: min(o.last, s.last) - max(o.first, s.first)) for s in spans)
        found[str(request.keywords)] = [list(span.keywords[:most]) for span in nearest]
    found |= {row: keywords_of(case, settings, spans) for row, settings in systems.items()}
    # Overuse is counted without labels, so the shipped model may place these topics on any meeting.
    automatic = None if files else case.analysis_with(chapters=tuple(Analysis(case.seen).chapters))
    for row, keywords in found.items():
        pairs = list(zip(keywords, spans, strict=True))
        if files:
            scores = zip(*(keyword_f(offered, [span.keywords]) for offered, span in pairs), strict=True)
            for column, values in zip(("Precision", "Recall", "F"), scores, strict=True):
                yield Measure(row, column, fmean(values), len(spans))
        else:
            yield Measure(row, "P@5", fmean(precision_at_5(k, s.reference) for k, s in pairs), len(spans))
        if automatic and row in systems:
            yield Measure(row, "Overused", len(overused(automatic.view(systems[row]).topics)))


def _listed(case: Case, file: Path) -> list[TopicSpan]:
    topics = read_topics(file, case.meeting, may_be_one=True)
    edges = pairwise([*topics, len(case.meeting.utterances)])
    return [TopicSpan("", first, stop - 1, frozenset(), tuple(topics[first])) for first, stop in edges]


TASK = Task(
    "Keywords",
    measure,
    needs="titled topics: a corpus meeting's, a sample's, or your own lists with --keyword-reference",
    note="Means over topic segments, matched by stem. Overused: how many keywords a meeting has in the top "
    "five of more than half of its automatic topics.",
    row_of=lambda s: s.keywords + (idf_name(s) if s.keywords == "tfidf" else "") + input_name(s),
    own=lambda request: request.keywords,
    references=lambda request: request.keyword_references,
)
