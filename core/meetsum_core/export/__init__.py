"""Turns a View into a document and saves it. The commands and the browser both come through here."""

from meetsum_core.common.outputs import FORMATS, KINDS, SUFFIXES, format_of
from meetsum_core.export import csv, html, json, markdown, outline, text, vtt
from meetsum_core.export.saving import ExistsError, check_target, save
from meetsum_core.export.text import Terminal
from meetsum_core.view import View

__all__ = ["FORMATS", "KINDS", "SUFFIXES", "ExistsError", "check_target", "format_of", "render", "save"]

_WRITERS = {"markdown": markdown.write, "html": html.write, "csv": csv.write, "vtt": vtt.write}


def render(view: View, kind: str, format: str, clean: bool = False, terminal: Terminal | None = None) -> str:
    """`clean` leaves fillers out of the quotes; `terminal` wraps and colours the text format."""
    if kind not in KINDS or format not in FORMATS:
        raise ValueError(f"no {kind!r} in the format {format!r}")
    if format == "json":
        return json.dump(json.document(view, kind, clean))
    document = outline.build(view, kind, clean)
    return text.write(document, terminal) if format == "text" else _WRITERS[format](document)
