"""The tables that `evaluate` and `reproduce` give, and how the meetings' measures become one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import inf
from statistics import fmean

from meetsum_core.common.arrays import Floats
from meetsum_core.evaluation.significance import bootstrap_interval, paired_p, verdict
from meetsum_core.evaluation.tasks import LENGTH, Measure, Request, Task

ByMeeting = dict[str, list[Measure]]
_Cell = dict[str, Measure]  # by meeting
_LENGTHS = (LENGTH, "Words")  # which are shown, and not tested
_COUNTS = ("Topics", "Overused")  # shown with one decimal, whatever the task
_TESTED = "Difference is the first row less the second; p is a two-sided paired t-test over meetings."
INTERVALS = "In brackets: the 95% bootstrap interval over meetings."


@dataclass(frozen=True, slots=True)
class Result:
    row: str
    column: str
    measured: float | None  # None where it is undefined, such as a test on one meeting
    published: float | None = None
    interval: tuple[float, float] | None = None  # 95%
    digits: int = 2  # to show

    @property
    def difference(self) -> float | None:
        return None if self.measured is None or self.published is None else self.measured - self.published


@dataclass
class Table:
    name: str  # of the experiment or task; one may have several tables
    title: str
    notes: list[str] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)  # none if the data is absent, as the notes then say
    curves: list[str] = field(default_factory=list)  # the columns to plot against the rows that are numbers

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(result.row for result in self.results))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(result.column for result in self.results))

    def add(
        self, row: str, column: str, measured: float | None, published: float | None = None, digits: int = 2
    ) -> None:
        self.results.append(Result(row, column, measured, published, digits=digits))

    def judge(self, claim: str, values: Floats, low: float = 0, high: float = inf, digits: int = 2) -> None:
        """Notes the verdict on a paper's claim about the mean of the meetings' values."""
        self.notes.append(verdict(claim, values, low, high, digits))


def mean_of(cell: Sequence[Measure], digits: int = 2) -> Result:
    """Over meetings, with its interval."""
    row, column = cell[0].row, cell[0].column
    values, weights = [m.value for m in cell if m.weight], [m.weight for m in cell if m.weight]
    interval = None if column in _LENGTHS else bootstrap_interval(values, weights)
    return Result(row, column, fmean(values, weights) if values else None, interval=interval, digits=digits)


def tabulate(
    name: str, task: Task, by_meeting: ByMeeting, request: Request, scope: str, notes: Iterable[str] = ()
) -> Iterator[Table]:
    """The means, and then every meeting. With two systems, also tests the first against the second."""
    cells: defaultdict[tuple[str, str], _Cell] = defaultdict(dict)
    # A meeting may lack a column, so the fullest sets the order.
    for meeting, measures in sorted(by_meeting.items(), key=lambda item: -len(item[1])):
        for measure in measures:
            cells[measure.row, measure.column][meeting] = measure
    digits = {column: 1 if column in _COUNTS else task.digits for _, column in cells}
    means = [mean_of(list(found.values()), digits[column]) for (_, column), found in cells.items()]
    first = means[0]
    own = {column: found for (row, column), found in cells.items() if row == first.row}
    if first.column == LENGTH:
        scope += f", at {first.measured:.1f}% of the words"
    table = Table(name, f"{task.title}: {scope}", [task.note, *notes], means)
    if len(by_meeting) > 1:
        table.notes.append(INTERVALS)
    pair = task.compared(request)[:2]
    if pair[0] == first.row and any(row in pair[1:] for row in table.rows):
        table.notes.append(_TESTED)
        table.results = [mean for mean in means if mean.row in pair]
        for column, ours in reversed(own.items()):
            table.results += _comparison(column, ours, cells.get((pair[1], column), {}), digits[column])
        table.results += [mean for mean in means if mean.row not in pair]
    yield table
    if len(by_meeting) > 1:
        table = Table(f"{name}-by-meeting", f"{task.title} by meeting: {first.row}")
        for meeting, (column, ours) in product(by_meeting, own.items()):
            table.add(meeting, column, ours[meeting].value if meeting in ours else None, None, digits[column])
        yield table


def _comparison(column: str, ours: _Cell, theirs: _Cell, digits: int) -> Iterator[Result]:
    pairs = [(ours[meeting], theirs[meeting]) for meeting in ours if meeting in theirs]
    if pairs and column not in _LENGTHS:
        yield mean_of([Measure("Difference", column, a.value - b.value, a.weight) for a, b in pairs], digits)
        p = paired_p([a.value for a, _ in pairs], [b.value for _, b in pairs])
        yield Result("p", column, p, digits=4)
