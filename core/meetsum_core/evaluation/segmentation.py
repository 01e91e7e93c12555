"""Pk (Beeferman et al. 1999) and WindowDiff (Pevzner and Hearst 2002), over words. Lower is better.

A segmentation is the positions of the utterances that open a topic; `sizes` gives each utterance's words.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.corpus import nxt
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.counts import utterance_sizes
from meetsum_core.evaluation.own_files import file_of, files_of, read_topics
from meetsum_core.evaluation.tasks import Measure, Request, Task

_OURS = "Automatic topics"


def pk(reference: Iterable[int], found: Iterable[int], sizes: Ints) -> float:
    """How often the two disagree on whether a window's ends lie in one topic."""
    wanted, given = _boundaries_in_windows(reference, found, sizes)
    return float(np.mean((wanted > 0) != (given > 0))) if len(wanted) else 0.0


def window_diff(reference: Iterable[int], found: Iterable[int], sizes: Ints) -> float:
    """How often the two disagree on the number of boundaries in a window."""
    wanted, given = _boundaries_in_windows(reference, found, sizes)
    return float(np.mean(wanted != given)) if len(wanted) else 0.0


def _boundaries_in_windows(reference: Iterable[int], found: Iterable[int], sizes: Ints) -> tuple[Ints, Ints]:
    wanted, given = _topic_of_words(reference, sizes), _topic_of_words(found, sizes)
    window = max(round(len(wanted) / (wanted.max(initial=0) + 1) / 2), 2)  # half the mean reference topic
    return wanted[window:] - wanted[:-window], given[window:] - given[:-window]


def _topic_of_words(firsts: Iterable[int], sizes: Ints) -> Ints:
    words_before = np.cumsum(sizes) - sizes
    opens = np.zeros(sizes.sum() + 1, dtype=np.intp)
    opens[words_before[list(firsts)]] = 1
    opens[0] = 0
    return np.cumsum(opens[:-1])


def measure(case: Case, request: Request) -> Iterator[Measure]:
    files = files_of(request.topic_references, case.name)
    segmentations = [list(read_topics(file, case.meeting)) for file in files] or annotated_topics(case)
    if not segmentations:
        return
    reference, *second = segmentations
    sizes = utterance_sizes(case.meeting)
    rows = {}
    if request.topics:
        rows[str(request.topics)] = list(read_topics(file_of(request.topics, case.name), case.meeting))
    if request.with_encoder:
        rows[_OURS] = [case.original([chapter.first])[0] for chapter in case.analysis.chapters]
    rows["No boundaries"] = [0]
    if second:
        rows["Second reference" if files else "Second human segmentation"] = second[0]
    for row, firsts in rows.items():
        yield Measure(row, "Pk", pk(reference, firsts, sizes))
        yield Measure(row, "WindowDiff", window_diff(reference, firsts, sizes))
        yield Measure(row, "Topics", len(firsts))
    yield Measure("Reference", "Topics", len(reference))


def annotated_topics(case: Case) -> list[list[int]]:
    """The most trusted comes first. QMSum's topics are not used: their edges are too rough."""
    if case.source.kind == "sample":
        return [sorted(first for topic in case.annotations.topics for first, _ in topic.spans)]
    path = case.conditions.nxt
    found = [read(path, case.meeting) for read in (nxt.galley_chapters, nxt.annotated_chapters) if path]
    return [[chapter.first for chapter in chapters] for chapters in found if chapters]


TASK = Task(
    "Topic boundaries",
    measure,
    needs=f"--topic-reference, or the corpora's topic files: {nxt.WHERE_TO_GET}",
    note="Over words; lower is better. Topics are found on the human transcript. A corpus meeting's "
    "reference is Galley et al.'s segmentation if it has one, else the top level of one labeller's topics.",
    row_of=lambda settings: _OURS,
    own=lambda request: request.topics,
    references=lambda request: request.topic_references,
)
