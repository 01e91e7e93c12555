"""Turns a View into a document and saves it. The commands and the browser both come through here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from meetsum_core.export.saving import ExistsError, check_target, save

if TYPE_CHECKING:
    from pathlib import Path

    from meetsum_core.export.text import Terminal
    from meetsum_core.view import View

__all__ = ["FORMATS", "KINDS", "SUFFIXES", "ExistsError", "check_target", "format_of", "render", "save"]

KINDS = ("summary", "minutes", "keywords", "transcript")
SUFFIXES = {"text": ".txt", "markdown": ".md", "json": ".json", "html": ".html", "csv": ".csv", "vtt": ".vtt"}
FORMATS = tuple(SUFFIXES)
_BY_SUFFIX = {suffix: format for format, suffix in SUFFIXES.items()} | {
    ".htm": "html",
    ".markdown": "markdown",
}


def render(view: View, kind: str, format: str, clean: bool = False, terminal: Terminal | None = None) -> str:
    """`clean` leaves fillers out of the quotes; `terminal` wraps and colours the text format."""
    from importlib import import_module

    if kind not in KINDS or format not in FORMATS:
        raise ValueError(f"no {kind!r} in the format {format!r}")
    if format == "json":
        from meetsum_core.export import json

        return json.dump(json.document(view, kind, clean))
    from meetsum_core.export import outline, text

    document = outline.build(view, kind, clean)
    if format == "text":
        return text.write(document, terminal)
    written: str = import_module(f"{__name__}.{format}").write(document)
    return written


def format_of(path: Path) -> str | None:
    """The format that a file's name asks for."""
    return _BY_SUFFIX.get(path.suffix.lower())
