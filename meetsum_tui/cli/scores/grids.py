"""A table as the strings that every readable format shows."""

from dataclasses import dataclass

import plotext

from meetsum_core.common.printable import one_line
from meetsum_core.evaluation.report import Result, Table

_MOST_COLUMNS = 6  # a wider table is turned on its side
_PLOT_WIDTH, _PLOT_HEIGHT = 78, 11


@dataclass(frozen=True)
class Grid:
    title: str
    header: list[str]
    rows: list[list[str]]  # each starts with its label
    plot: str
    notes: list[str]


def lay_out(table: Table) -> Grid:
    cells = {(result.row, result.column): _cell(result) for result in table.results}
    lines = [["", *table.columns]]
    lines += ([row, *(cells.get((row, column), "") for column in table.columns)] for row in table.rows)
    if len(table.columns) > _MOST_COLUMNS:
        lines = [list(column) for column in zip(*lines, strict=True)]
    header, *rows = ([one_line(cell) for cell in line] for line in lines)
    has_published = any(result.published is not None for result in table.results)
    notes = ["Cells read: measured (published, difference)."] * has_published + list(table.notes)
    return Grid(one_line(table.title), header, rows, _plot(table), list(map(one_line, notes)))


def _cell(result: Result) -> str:
    digits = result.digits
    if result.measured is None:
        return "n/a"
    cell = f"{result.measured:.{digits}f}"
    if result.published is not None:
        cell += f" ({result.published:.{digits}f}, {result.difference:+.{digits}f})"
    if result.interval:
        cell += f" [{result.interval[0]:.{digits}f}, {result.interval[1]:.{digits}f}]"
    return cell


def _plot(table: Table) -> str:
    """The curves side by side, each on its own scale."""
    if not table.curves:
        return ""
    plotext.terminal.limit(False, False)
    figure, panels = plotext.figure, []
    for column in table.curves:
        points = [r for r in table.results if r.column == column and r.row.isdecimal()]
        depths, values = [int(r.row) for r in points], [r.measured or 0.0 for r in points]
        figure.clear()
        figure.plot_size(_PLOT_WIDTH // len(table.curves), _PLOT_HEIGHT)
        figure.title(column)
        figure.draw(figure.signal(depths, values).lines())
        ticks = sorted({min(values), max(values)})
        figure.ruler("y").ticks(ticks, [f"{tick:.{points[0].digits}f}" for tick in ticks])
        figure.ruler("x").ticks([depth for depth in depths if depth == 1 or depth % 5 == 0])
        panels.append(figure.build().string(colorless=True).splitlines())
    return "\n".join("".join(parts).rstrip() for parts in zip(*panels, strict=True))
