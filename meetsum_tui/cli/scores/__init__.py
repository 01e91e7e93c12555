"""Shows the tables of `evaluate` and `reproduce` as text, Markdown, HTML, JSON or CSV."""

from collections.abc import Callable, Sequence
from pathlib import Path

from meetsum_core.common.jobs import Progress
from meetsum_core.evaluation.report import Table
from meetsum_tui.cli import console
from meetsum_tui.cli.commands import TableOptions
from meetsum_tui.cli.destination import Destination, inputs
from meetsum_tui.cli.scores import html, markdown, records, text
from meetsum_tui.cli.scores.grids import lay_out


def print_tables(
    request: TableOptions,
    title: str,
    compute: Callable[[Progress], Sequence[Table]],
    read: Sequence[str | Path | None] = (),
) -> None:
    """`read` names the files and folders that the command reads."""
    paths = inputs([*read, request.nxt, request.lists])
    protect = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    destination = Destination.of(request, protect)
    with console.progress() as progress:
        tables = compute(progress)
    grids = map(lay_out, tables)
    writers: dict[str, Callable[[], str]] = {
        "text": lambda: text.write(list(grids), destination.terminal),
        "markdown": lambda: markdown.write(list(grids), title),
        "html": lambda: html.write(list(grids), title),
        "json": lambda: records.as_json(tables),
        "csv": lambda: records.as_csv(tables),
    }
    destination.send(writers[destination.format]())
