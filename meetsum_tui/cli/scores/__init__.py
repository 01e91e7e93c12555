"""Shows the tables of `evaluate` and `reproduce` as text, Markdown, HTML, JSON or CSV."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from meetsum_core.evaluation.report import Table
    from meetsum_core.export.text import Terminal

FORMATS = ("text", "markdown", "json", "html", "csv")


def render(tables: Sequence[Table], title: str, format: str, terminal: Terminal | None = None) -> str:
    from meetsum_tui.cli.scores import grids, records

    if format in ("json", "csv"):
        return records.as_json(tables) if format == "json" else records.as_csv(tables)
    shown = [grids.lay_out(table) for table in tables]
    if format == "text":
        from meetsum_tui.cli.scores import text

        return text.write(shown, terminal)
    written: str = import_module(f"{__name__}.{format}").write(shown, title)
    return written
