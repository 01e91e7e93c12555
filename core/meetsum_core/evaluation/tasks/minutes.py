from collections.abc import Iterable, Iterator

from meetsum_core.evaluation.baselines import longest_first
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.minutes import SECTIONS, linked_starts, precision_at_3
from meetsum_core.evaluation.sizes import utterance_sizes
from meetsum_core.evaluation.tasks import Measure, Request, Task, input_name


def measure(case: Case, request: Request) -> Iterator[Measure]:
    def starts(seen: Iterable[int]) -> Iterator[float | None]:
        return (case.meeting.utterances[case.original([place])[0]].start for place in seen)

    linked = {section: linked_starts(case.meeting, case.annotations, section) for section in SECTIONS}
    sections = [section for section in SECTIONS if linked[section]]
    if not sections:
        return
    listed = {}
    for row, settings in TASK.rows(request.ours).items():
        minutes = case.analysis.view(settings).minutes
        for name, more in ((row, ()), (f"{row}, then candidates", minutes.candidates)):
            found = [*sorted(minutes.listed, key=lambda item: -item.line.score), *more]
            listed[name] = {
                s: [item.line.index for item in found if item.kind.section == s and not item.withdrawn_by]
                for s in sections
            }
    listed["Longest first"] = dict.fromkeys(sections, longest_first(utterance_sizes(case.seen)).tolist())
    for row, items in listed.items():
        for section in sections:
            yield Measure(row, section.capitalize(), precision_at_3(starts(items[section]), linked[section]))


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
