from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from meetsum_core.analysis import Analysis
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.keywords import (
    TopicSpan,
    chapterings,
    keyword_f,
    overused,
    precision_at_5,
    segments,
)
from meetsum_core.evaluation.own_files import file_of, files_of, read_topics
from meetsum_core.evaluation.tasks import Measure, Request, Task, idf_name, input_name
from meetsum_core.meeting import Chapter
from meetsum_core.settings import Settings


def keywords_of(case: Case, settings: Settings, spans: Sequence[TopicSpan]) -> list[list[str]]:
    """The system's keywords for each span, with the span given to it as a topic."""
    found: dict[TopicSpan, list[str]] = {}
    for chapters, group in chapterings(spans, len(case.meeting.utterances)):
        firsts = {0, *(case.seen_from(chapter.first) for chapter in chapters)} - {len(case.seen.utterances)}
        topics = case.analysis_with(tuple(map(Chapter, sorted(firsts)))).view(settings).topics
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
    automatic = None if files else case.analysis_with(tuple(Analysis(case.seen).chapters))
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
    row_of=lambda ours: ours.keywords + idf_name(ours) * (ours.keywords == "tfidf") + input_name(ours),
    own=lambda request: request.keywords,
    references=lambda request: request.keyword_references,
)
