from collections.abc import Iterator, Sequence
from dataclasses import replace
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
from meetsum_core.evaluation.own_files import read_keyword_lists
from meetsum_core.evaluation.tasks import Measure, Request, Task, input_name
from meetsum_core.ingest.scores import files_for
from meetsum_core.meeting import Chapter
from meetsum_core.settings import Settings


def keywords_of(case: Case, settings: Settings, spans: Sequence[TopicSpan]) -> list[list[str]]:
    """The system's keywords for each segment, with the segment given to it as a topic."""
    found: dict[TopicSpan, list[str]] = {}
    for chapters, group in chapterings(spans, len(case.meeting.utterances)):
        by_first = _keywords_by_chapter(case, settings, chapters)
        found |= {segment: by_first[segment.first] for segment in group}
    return [found[segment] for segment in spans]


def measure(case: Case, request: Request) -> Iterator[Measure]:
    systems = TASK.rows([*request.ours, replace(request.settings, keywords="tfidf")])
    files = [file for path in request.keyword_references for file in files_for(path, case.name)]
    spans = [] if request.keyword_references else segments(case.meeting, case.annotations)
    # Overuse is counted without labels, so the shipped model may place these topics, and none is refitted.
    automatic = case.analysis_with(tuple(Analysis(case.seen).chapters) if spans else None)
    for row, settings in systems.items():
        if files:
            yield from _against_own_lists(case, row, settings, files)
        if spans:
            pairs = zip(keywords_of(case, settings, spans), spans, strict=True)
            yield Measure(row, "P@5", fmean(precision_at_5(k, s.reference) for k, s in pairs), len(spans))
            yield Measure(row, "Overused", len(overused(automatic.view(settings).topics)))


def _against_own_lists(case: Case, row: str, settings: Settings, files: Sequence[Path]) -> Iterator[Measure]:
    scores = []
    for file in files:
        lists = read_keyword_lists(file, case.meeting)
        found = _keywords_by_chapter(case, settings, [chapter for chapter, _ in lists])
        scores += [keyword_f(found[chapter.first], [wanted]) for chapter, wanted in lists]
    for column, values in zip(("Precision", "Recall", "F"), zip(*scores, strict=True), strict=True):
        yield Measure(row, column, fmean(values), len(scores))


def _keywords_by_chapter(case: Case, settings: Settings, chapters: Sequence[Chapter]) -> dict[int, list[str]]:
    places = {chapter.first: case.seen_from(chapter.first) for chapter in chapters}
    seen = tuple(map(Chapter, sorted({0, *places.values()} - {len(case.seen.utterances)})))
    topics = case.analysis_with(seen).view(settings).topics
    keywords = {topic.first: [keyword.text for keyword in topic.keywords] for topic in topics}
    return {first: keywords.get(place, []) for first, place in places.items()}


TASK = Task(
    "Keywords",
    measure,
    needs="titled topics: a corpus meeting's, a sample's, or your own lists with --keyword-reference",
    note="Means over topic segments, matched by stem. Overused: how many keywords a meeting has in the top "
    "five of more than half of its automatic topics.",
    row_of=lambda settings: settings.keywords + input_name(settings),
)
