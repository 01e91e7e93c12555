from collections.abc import Iterator, Sequence

from meetsum_core.corpus import nxt
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.segmentation import pk, window_diff
from meetsum_core.evaluation.sizes import utterance_sizes
from meetsum_core.evaluation.tasks import Measure, Request, Task


def measure(case: Case, request: Request) -> Iterator[Measure]:
    segmentations = _segmentations(case)
    if not segmentations:
        return
    reference, *second = segmentations
    sizes = utterance_sizes(case.meeting)
    found = [case.original([chapter.first])[0] for chapter in case.analysis.chapters]
    rows = {"Automatic topics": found, "No boundaries": [0]}
    if second:
        rows["Second human segmentation"] = second[0]
    for row, firsts in rows.items():
        yield Measure(row, "Pk", pk(reference, firsts, sizes))
        yield Measure(row, "WindowDiff", window_diff(reference, firsts, sizes))
        yield Measure(row, "Topics", len(firsts))
    yield Measure("Reference", "Topics", len(reference))


def _segmentations(case: Case) -> Sequence[list[int]]:
    """The most trusted comes first. QMSum's topics are not used: their edges are too rough."""
    if case.source.kind == "sample":
        return [sorted(first for topic in case.annotations.topics for first, _ in topic.spans)]
    path = case.conditions.nxt
    found = [read(path, case.meeting) for read in (nxt.galley_chapters, nxt.annotated_chapters) if path]
    return [[chapter.first for chapter in chapters] for chapters in found if chapters]


TASK = Task(
    "Topic boundaries",
    measure,
    needs=f"the corpora's topic files: {nxt.WHERE_TO_GET}",
    note="Over words; lower is better. Topics are found on the human transcript. The reference is Galley et "
    "al.'s segmentation where a meeting has it, else the top level of one labeller's topics.",
)
