from collections.abc import Iterator, Sequence

from meetsum_core.corpus import nxt
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.own_files import file_of, files_of, read_topics
from meetsum_core.evaluation.segmentation import pk, window_diff
from meetsum_core.evaluation.sizes import utterance_sizes
from meetsum_core.evaluation.tasks import Measure, Request, Task

_OURS = "Automatic topics"


def measure(case: Case, request: Request) -> Iterator[Measure]:
    files = files_of(request.topic_references, case.name)
    segmentations = [list(read_topics(file, case.meeting)) for file in files] or _segmentations(case)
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
    needs=f"--topic-reference, or the corpora's topic files: {nxt.WHERE_TO_GET}",
    note="Over words; lower is better. Topics are found on the human transcript. A corpus meeting's "
    "reference is Galley et al.'s segmentation if it has one, else the top level of one labeller's topics.",
    row_of=lambda settings: _OURS,
    own=lambda request: request.topics,
    references=lambda request: request.topic_references,
)
