"""Sends the tables of `evaluate` and `reproduce` to stdout or a file."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from meetsum_tui.cli import console, options, scores
from meetsum_tui.cli.destination import Destination

if TYPE_CHECKING:
    from meetsum_core.common.jobs import Progress
    from meetsum_core.evaluation.report import Table

Format = Annotated[
    str | None, options.choice("--format", scores.FORMATS, "By default text, or what --output ends in.")
]


def deliver(
    compute: Callable[[Progress], Sequence[Table]],
    title: str,
    values: Mapping[str, Any],
    read: Sequence[Path | None],
) -> None:
    """`values` holds the command's arguments by name, and `read` the files and folders that it reads."""
    output = options.output_from(values)
    format = options.format_from(values, output, scores.FORMATS)
    protect = [file for path in filter(None, read) for file in (path.iterdir() if path.is_dir() else [path])]
    destination = Destination(output, format, force=values["force"], protect=protect)
    with console.progress() as progress:
        tables = compute(progress)
    destination.send(scores.render(tables, title, format, destination.terminal))
