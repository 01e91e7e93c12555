"""The tables that `evaluate` and `reproduce` give."""

from collections.abc import Sequence
from dataclasses import dataclass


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


@dataclass(frozen=True)
class Table:
    name: str  # of the experiment or task; one may have several tables
    title: str
    results: Sequence[Result] = ()  # empty where the data is absent, which the notes then explain
    notes: Sequence[str] = ()
    curves: Sequence[str] = ()  # the columns to plot against the rows that are numbers

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(result.row for result in self.results))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(result.column for result in self.results))
