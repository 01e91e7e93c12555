"""Shows the tables of `evaluate` and `reproduce` as text, Markdown, HTML, JSON or CSV."""

from collections.abc import Callable, Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import Literal

import plotext
from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from meetsum_core.common.jobs import Progress
from meetsum_core.common.printable import one_line
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.export import csv, html, json
from meetsum_core.export.markdown import escape
from meetsum_core.export.text import Terminal
from meetsum_tui.cli import console
from meetsum_tui.cli.commands import TableOptions
from meetsum_tui.cli.destination import Destination
from meetsum_tui.request import inputs

_FIELDS = ("name", "row", "column", "published", "measured", "difference", "low", "high")
_MOST_COLUMNS = 6  # a wider table is turned on its side
_PLOT_WIDTH, _PLOT_HEIGHT = 78, 11
_PIPE = Terminal(1000, colour=False)  # which gets every row and note on one line


def print_tables(
    request: TableOptions,
    title: str,
    compute: Callable[[Progress], Sequence[Table]],
    read: Sequence[str | Path | None] = (),
) -> None:
    """`read` names the files and folders that the command reads."""
    paths = inputs([*read, request.nxt, request.lists])
    protect = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    to = Destination(request, request.output_path(), protect)
    with console.progress() as progress:
        tables = compute(progress)
    if to.format == "json":
        about = [{"name": table.name, "title": table.title, "notes": list(table.notes)} for table in tables]
        to.send(json.dump({"results": list(_records(tables)), "tables": about}))
    elif to.format == "csv":
        to.send(csv.table(_FIELDS, _records(tables)))
    elif to.format == "html":
        to.send(html.fill(Path(__file__).with_suffix(".html.jinja"), title=title, grids=map(_Grid, tables)))
    elif to.format == "markdown":
        to.send("\n\n".join([f"# {title}", *(_Grid(table).markdown() for table in tables)]) + "\n")
    else:
        to.send("\n".join(_Grid(table).text(to.terminal or _PIPE) for table in tables).rstrip() + "\n")


def _records(tables: Sequence[Table]) -> Iterator[dict[str, object]]:
    for table in tables:
        for r in table.results:
            numbers = (r.published, r.measured, r.difference, *(r.interval or (None, None)))
            rounded = (round(number, 6) if isinstance(number, float) else number for number in numbers)
            yield dict(zip(_FIELDS, (table.name, r.row, r.column, *rounded), strict=True))


class _Grid:
    """A table as the strings that every readable format shows. Each row starts with its label."""

    def __init__(self, table: Table) -> None:
        cells = {(result.row, result.column): _cell(result) for result in table.results}
        lines = [["", *table.columns]]
        lines += ([row, *(cells.get((row, column), "") for column in table.columns)] for row in table.rows)
        if len(table.columns) > _MOST_COLUMNS:
            lines = [list(column) for column in zip(*lines, strict=True)]
        self.header, *self.rows = ([one_line(cell) for cell in line] for line in lines)
        self.title = one_line(table.title)
        self.plot = _plot(table) if table.curves else ""
        self.notes = list(map(one_line, table.notes))
        if any(result.published is not None for result in table.results):
            self.notes.insert(0, "Cells read: measured (published, difference).")

    def text(self, terminal: Terminal) -> str:
        buffer = StringIO()
        system: Literal["standard"] | None = "standard" if terminal.colour else None
        page = Console(file=buffer, width=terminal.width, force_terminal=terminal.colour, color_system=system)
        page.print(Text(self.title, "bold"))
        if self.rows:
            table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            for heading in self.header:
                table.add_column(Text(heading), overflow="fold")
            for row in self.rows:
                table.add_row(*map(Text, row))
            page.print(table)
        if self.plot:
            page.print(Text(f"\n{self.plot}"), no_wrap=True, overflow="crop")
        for note in self.notes:
            page.print(Text(note, "yellow" if note.startswith(("Contradicted", "Not ")) else "dim"))
        return "\n".join(line.rstrip() for line in buffer.getvalue().split("\n"))

    def markdown(self) -> str:
        rows = [_markdown_row(self.header), "|" + " --- |" * len(self.header), *map(_markdown_row, self.rows)]
        blocks = [
            f"## {escape(self.title)}",
            "\n".join(rows) if self.rows else "",
            self.plot and f"```\n{self.plot}\n```",
            "\n".join(f"- {escape(note)}" for note in self.notes),
        ]
        return "\n\n".join(filter(None, blocks))


def _markdown_row(cells: Sequence[str]) -> str:
    # A cell cannot start a list, so a leading sign needs no backslash.
    return "| " + " | ".join(escape(f" {cell}")[1:].replace("|", "\\|") for cell in cells) + " |"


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
