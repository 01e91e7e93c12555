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
    digits = {column: 1 if column in _COUNTS else task.digits for _, column in cells}
    results = [_mean(list(found.values()), digits[column]) for (_, column), found in cells.items()]
    first_row = results[0].row
    own = {column: found for (row, column), found in cells.items() if row == first_row}
    notes = [task.note, *notes]
    if len(by_meeting) > 1:
        notes.append("In brackets: the 95% bootstrap interval over meetings.")
    pair = task.compared(request)[:2]
    if pair[0] == first_row and any(result.row in pair[1:] for result in results):
        tests: list[Result] = []
        for column, found in own.items():
            tests = _comparison(column, found, cells.get((pair[1], column), {}), digits[column]) + tests
        results = [r for r in results if r.row in pair] + tests + [r for r in results if r.row not in pair]
        notes.append(
            "Difference is the first row less the second; p is a two-sided paired t-test over meetings."
        )
    if results[0].column == LENGTH:
        scope += f", at {results[0].measured:.1f}% of the words"
    yield Table(name, f"{task.title}: {scope}", results, notes)
    if len(by_meeting) > 1:
        each = [
            Result(meeting, column, found[meeting].value if meeting in found else None, digits=digits[column])
            for meeting in by_meeting
            for column, found in own.items()
        ]
        yield Table(f"{name}-by-meeting", f"{task.title} by meeting: {first_row}", each)


def _mean(measures: Sequence[Measure], digits: int) -> Result:
    row, column = measures[0].row, measures[0].column
    values, weights = [m.value for m in measures], [m.weight for m in measures]
    mean = float(np.average(values, weights=weights))
    interval = None if column in _LENGTHS else bootstrap_interval(values, weights)
    return Result(row, column, mean, interval=interval, digits=digits)


def _comparison(
    column: str, first: dict[str, Measure], second: dict[str, Measure], digits: int
) -> list[Result]:
    pairs = [(first[meeting], second[meeting]) for meeting in first if meeting in second]
    if not pairs or column in _LENGTHS:
        return []
    differences = [Measure("Difference", column, a.value - b.value, a.weight) for a, b in pairs]
    p = paired_p([a.value for a, _ in pairs], [b.value for _, b in pairs])
    return [_mean(differences, digits), Result("p", column, p, digits=4)]
