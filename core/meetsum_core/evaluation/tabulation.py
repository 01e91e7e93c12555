"""Turns each meeting's measures into tables: the means with their intervals, and every meeting."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.significance import bootstrap_interval, paired_p
from meetsum_core.evaluation.tasks import LENGTH, Measure, Request, Task

_LENGTHS = (LENGTH, "Words")  # which are shown, and not tested
_COUNTS = ("Topics", "Overused")  # shown with one decimal, whatever the task


def tabulate(
    name: str,
    task: Task,
    by_meeting: Mapping[str, Sequence[Measure]],
    request: Request,
    scope: str,
    notes: Sequence[str],
) -> Iterator[Table]:
    """With two systems, also tests the first against the second."""
    cells: defaultdict[tuple[str, str], dict[str, Measure]] = defaultdict(dict)
    # A meeting may lack a column, so the fullest sets the order.
    for meeting, measures in sorted(by_meeting.items(), key=lambda item: -len(item[1])):
        for measure in measures:
            cells[measure.row, measure.column][meeting] = measure

    def digits(column: str) -> int:
        return 1 if column in _COUNTS else task.digits

    results = [
        _mean(row, column, [m.value for m in found.values()], list(found.values()), digits(column))
        for (row, column), found in cells.items()
    ]
    first_row = results[0].row
    own = {column: found for (row, column), found in cells.items() if row == first_row}
    notes = [task.note, *notes]
    if len(by_meeting) > 1:
        notes.append("In brackets: the 95% bootstrap interval over meetings.")
    first, *second = task.compared(request)[:2]
    if first == first_row and any(result.row in second for result in results):
        after_both = sum(result.row in (first, *second) for result in results)
        results.sort(key=lambda result: result.row not in (first, *second))
        for column, found in own.items():
            results[after_both:after_both] = _comparison(
                column, found, cells.get((second[0], column), {}), digits(column)
            )
        notes.append(
            "Difference is the first row less the second; p is a two-sided paired t-test over meetings."
        )
    if results[0].column == LENGTH:
        scope += f", at {results[0].measured:.1f}% of the words"
    yield Table(name, f"{task.title}: {scope}", results, notes)
    if len(by_meeting) > 1:
        each = [
            Result(meeting, column, found[meeting].value if meeting in found else None, digits=digits(column))
            for meeting in by_meeting
            for column, found in own.items()
        ]
        yield Table(f"{name}-by-meeting", f"{task.title} by meeting: {first_row}", each)


def _mean(row: str, column: str, values: list[float], measures: list[Measure], digits: int) -> Result:
    weights = [measure.weight for measure in measures]
    mean = float(np.average(values, weights=weights))
    interval = None if column in _LENGTHS else bootstrap_interval(values, weights)
    return Result(row, column, mean, interval=interval, digits=digits)


def _comparison(
    column: str, first: dict[str, Measure], second: dict[str, Measure], digits: int
) -> list[Result]:
    shared = [meeting for meeting in first if meeting in second]
    if not shared or column in _LENGTHS:
        return []
    ours, theirs = ([found[meeting].value for meeting in shared] for found in (first, second))
    differences = np.subtract(ours, theirs).tolist()
    return [
        _mean("Difference", column, differences, [first[meeting] for meeting in shared], digits),
        Result("p", column, paired_p(ours, theirs), digits=4),
    ]
