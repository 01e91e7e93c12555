"""Scores the minutes, the summary and the topics on a folder of labelled meetings."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from meetsum_core import encoder
from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Ints
from meetsum_core.common.jobs import Progress
from meetsum_core.corpus.labels import LabelledItem, LabelledTopic, Labels, labelled_files
from meetsum_core.errors import InputError
from meetsum_core.evaluation.counts import PRF
from meetsum_core.evaluation.keywords import TopicSpan, content_stems, keyword_f, precision_at_5
from meetsum_core.evaluation.report import INTERVALS, Table, mean_of
from meetsum_core.evaluation.segmentation import pk
from meetsum_core.evaluation.tasks import Measure
from meetsum_core.meeting import Chapter
from meetsum_core.minutes import items
from meetsum_core.models import Models
from meetsum_core.results import OUTCOMES, Kind, Topic
from meetsum_core.retrieval.asking import ask
from meetsum_core.retrieval.question import parse
from meetsum_core.settings import Settings, Size
from meetsum_core.text.words import tokenize

_NOTE = (
    "An item is right if its key line is a line of a labelled item of its kind that no earlier one has hit. "
    f"Key lines and Pk are means over meetings; the rest are pooled. Lower Pk is better. {INTERVALS}"
)
_REVIEWED_LINES = 60 / 9000  # a word
KEY_LINES_RATIO = 0.1


def evaluate_labelled(
    folders: Sequence[Path], split: str | None, settings: Settings, models: Models, progress: Progress
) -> list[Table]:
    """By default the `test` meetings, or all where no manifest names any. None that the models have seen."""
    files = [file for folder in folders for file in labelled_files(folder)]
    split = split or ("test" if any(file.split == "test" for file in files) else None)
    seen = models.fitted_on(encoder.PART) | models.fitted_on(items.PART)
    wanted = [file for file in files if split in (None, file.split)]
    files = [file for file in wanted if file.name not in seen]
    if not files:
        raise InputError(
            f"the models were fitted on all of those meetings, or no meeting is in the split {split}"
        )
    by_meeting, labellers = [], set()
    for done, file in enumerate(files):
        progress(f"Scoring {file.name}", done, len(files))
        meeting = file.meeting()
        labels = file.labels(meeting)
        labellers.add("model-labelled" if labels.labelled_by == "model" else labels.labelled_by)
        by_meeting.append(list(measure_labelled(Analysis(meeting, models=models), labels, settings)))
    notes = [_NOTE, f"Labels: {', '.join(sorted(labellers))}."]
    if any(file.split == "synthetic" for file in files):
        notes.append("The meetings are synthetic.")
    if left_out := len(wanted) - len(files):
        notes.append(f"Left out, since the models were fitted on them: {left_out} meetings.")
    scope = f"{len(files)} labelled meetings" + (f" ({split})" if split else "")
    of_items = Table("labelled-items", f"Items: {scope}")
    others = Table("labelled", f"Owners, summary, topics and questions: {scope}", notes)
    for mean in map(mean_of, zip(*by_meeting, strict=True)):  # all meetings give the same measures
        table = others if mean.column == "Score" else of_items
        table.results.append(mean)
    return [of_items, others]


def measure_labelled(analysis: Analysis, labels: Labels, settings: Settings) -> Iterator[Measure]:
    view = analysis.view(replace(settings, size=Size(KEY_LINES_RATIO)))
    minutes, sizes = view.minutes, view.document.sizes
    for kind in OUTCOMES:
        listed, labelled = minutes.of(kind), labels.of(kind)
        hits = list(matches((item.line.index for item in listed), labelled))
        found = PRF.from_counts(sum(map(bool, hits)), len(listed), len(labelled))
        weights = (len(listed), len(labelled), len(listed) + len(labelled))
        for column, value, weight in zip(("Precision", "Recall", "F"), found, weights, strict=True):
            yield Measure(kind.heading, column, value, weight)
        if kind is Kind.ACTION:
            pairs = zip(listed, hits, strict=True)
            yield _share("Owners", [same_owner(item.owner, hit.owner) for item, hit in pairs if hit])
    shown = [item for kind in OUTCOMES for item in minutes.of(kind)] + list(minutes.candidates)
    reviewed = [item.line.index for item in shown[: int(_REVIEWED_LINES * sizes.sum())]]
    wanted = (*labels.decisions, *labels.actions)
    yield _share("Review", [any(line - 1 in reviewed for line in item.lines) for item in wanted])
    key_lines = key_line_share(view.chosen, labels)
    yield _share("Key lines in 10%", [] if key_lines is None else [key_lines])
    firsts = [topic.first - 1 for topic in labels.topics]
    yield _share("Topics, Pk", [pk(firsts, [topic.first for topic in view.topics], sizes)] if firsts else [])
    business = business_topics(labels, len(sizes))
    yield _share("Titles, F", [_title_f(topic, view.topics, sizes) for topic in business])
    given = Analysis(analysis.meeting, chapters=[*map(Chapter, sorted({0, *firsts}))], models=analysis.models)
    keywords = {topic.first: [word.text for word in topic.keywords] for topic in given.view(settings).topics}
    yield _share("Keywords, P@5", [precision_at_5(keywords[t.first], t.reference) for t in business])
    yield from _measure_answers(analysis, labels, settings)


def _measure_answers(analysis: Analysis, labels: Labels, settings: Settings) -> Iterator[Measure]:
    """Of `ask`, whose answers end with the line that reaches 150 words."""
    scope, answered, silent = analysis.scope(settings), [], []
    for asked in labels.questions:
        hits = ask(scope, parse(asked.question, scope), analysis.models)
        if asked.lines:
            answered.append(any(line.index + 1 in asked.lines for hit in hits for line in hit.quote))
        else:
            silent.append(not hits)
    yield from (_share("Answers", answered), _share("Silence", silent))


def _share(row: str, values: Sequence[float]) -> Measure:
    return Measure(row, "Score", fmean(values or [0]), len(values))


def _title_f(wanted: TopicSpan, found: Sequence[Topic], sizes: Ints) -> float:
    """Against the topic that shares most words with it."""
    nearest = max(found, key=lambda t: sizes[max(t.first, wanted.first) : min(t.last, wanted.last) + 1].sum())
    return keyword_f([nearest.title], [[wanted.title]]).f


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
