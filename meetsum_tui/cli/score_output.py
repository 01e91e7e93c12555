"""Sends the tables of `evaluate` and `reproduce` to stdout or a file."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from meetsum_tui import export, scores
from meetsum_tui.cli import console, options

if TYPE_CHECKING:
    from meetsum_core.evaluation.report import Table
    from meetsum_core.sources import Progress

Format = Annotated[
    str | None, options.choice("--format", scores.FORMATS, "By default text, or what --output ends in.")
]
Output = Annotated[str | None, typer.Option("--output", "-o", metavar="FILE", help="Save the report here.")]


def deliver(
    compute: Callable[[Progress], Sequence[Table]],
    title: str,
    values: Mapping[str, Any],
    read: Sequence[Path | None],
) -> None:
    """`values` holds the command's arguments by name, and `read` the files and folders that it reads."""
    output, force = options.output_from(values), values["force"]
    format = values["format"] or (output and export.format_of(output)) or "text"
    if format not in scores.FORMATS:
        raise typer.BadParameter(f"scores cannot be saved as {format}; use {', '.join(scores.FORMATS)}")
    protect = [file for path in filter(None, read) for file in (path.iterdir() if path.is_dir() else [path])]
    if output:
        export.check_target(output, force=force, protect=protect)
    with console.progress() as progress:
        tables = compute(progress)
    if output:
        export.save(scores.render(tables, title, format), output, force=force, protect=protect)
        console.notice(f"Wrote {output}")
    else:
        console.emit(scores.render(tables, title, format, console.terminal()), format)
