"""P@3 of decisions, action items and open problems, and false alarms."""

from collections.abc import Iterable, Iterator, Sequence

from meetsum_core.annotations import Annotations
from meetsum_core.evaluation.baselines import longest_first
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.counts import utterance_sizes
from meetsum_core.evaluation.tasks import Measure, Request, Task, input_name
from meetsum_core.meeting import Meeting

SECTIONS = ("decisions", "actions", "problems")
_TOP = 3
_NEAR_SECONDS = 15


def linked_starts(meeting: Meeting, annotations: Annotations, section: str) -> list[float]:
    """When the utterances linked to a section start. A meeting without any is not scored on that section."""
    minutes = (sentence for reference in annotations.references for sentence in reference.minutes)
    links = {link for sentence in minutes if sentence.section == section for link in sentence.links}
    return sorted(start for link in links if (start := meeting.utterances[link].start) is not None)


def precision_at_3(starts: Iterable[float | None], linked: Sequence[float]) -> float:
    """Of the first three items over 15 s apart, the share that start within 15 s of a linked utterance."""
    apart: list[float] = []
    for start in starts:
        if start is not None and len(apart) < _TOP and not _is_near(start, apart):
            apart.append(start)
    return sum(_is_near(start, linked) for start in apart) / _TOP


def _is_near(time: float, others: Sequence[float]) -> bool:
    return any(abs(time - other) <= _NEAR_SECONDS for other in others)


def measure(case: Case, request: Request) -> Iterator[Measure]:
    linked = {s: starts for s in SECTIONS if (starts := linked_starts(case.meeting, case.annotations, s))}
    if not linked:
        return

    def scored(row: str, section: str, seen: Iterable[int]) -> Measure:
        starts = (case.meeting.utterances[case.original([place])[0]].start for place in seen)
        return Measure(row, section.capitalize(), precision_at_3(starts, linked[section]))

    for row, settings in TASK.rows(request.ours).items():
        minutes = case.analysis.view(settings).minutes
        listed = sorted(minutes.listed, key=lambda item: -item.line.score)
        for name, items in ((row, listed), (f"{row}, then candidates", [*listed, *minutes.candidates])):
            for section in linked:
                standing = (item for item in items if item.kind.section == section and not item.withdrawn_by)
                yield scored(name, section, (item.line.index for item in standing))
    longest = longest_first(utterance_sizes(case.seen)).tolist()
    yield from (scored("Longest first", section, longest) for section in linked)


def count_false_alarms(case: Case, request: Request) -> Iterator[Measure]:
    for row, settings in TASK.rows(request.ours).items():
        minutes = case.analysis.view(settings).minutes
        yield Measure(row, "False alarms", len(minutes.decisions) + len(minutes.actions))


TASK = Task(
    "Decisions, action items and open problems",
    measure,
    needs="written minutes with decisions, actions or problems: a corpus meeting's or a sample's",
    note="P@3 of the listed items, likeliest first, on the meetings whose minutes have that kind. "
    "A row with candidates fills a short list up from the unlisted ones.",
    row_of=lambda settings: "minutes" + input_name(settings),
)
FALSE_ALARMS = Task(
    "False alarms",
    count_false_alarms,
    needs="a recording, named as a SOURCE",
    note="Every decision and action item listed counts: name only recordings that have none, such as talks.",
    digits=1,
    row_of=TASK.row_of,
)
