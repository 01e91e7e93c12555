"""Turns a View into a document. The commands and the browser both come through here."""

from dataclasses import replace

from meetsum_core.common.outputs import FORMATS, KINDS, WORD
from meetsum_core.export import csv, json, markdown, outline, text, vtt
from meetsum_core.export.outline import Extras
from meetsum_core.export.text import Terminal
from meetsum_core.view import View

__all__ = ["Extras", "render", "render_file"]

DATA_FORMATS = ("json", "csv", "vtt")  # not pages: they always hold the summary, and never the transcript
_USUAL = Extras()


def render(
    view: View,
    kind: str,
    format: str,
    clean: bool = False,
    terminal: Terminal | None = None,
    extras: Extras = _USUAL,
) -> str:
    """`clean` leaves fillers out of the quotes; `terminal` wraps and colours the text format."""
    if kind not in KINDS or format not in FORMATS:
        raise ValueError(f"no {kind!r} in the format {format!r}")
    if format == "json":
        return json.dump(json.document(view, kind, clean, extras.written))
    if format in DATA_FORMATS:
        document = outline.build(view, kind, clean, replace(extras, full=True, with_transcript=False))
        return csv.write(document) if format == "csv" else vtt.write(document)
    document = outline.build(view, kind, clean, extras)
    if format == "html":
        from meetsum_core.export import html

        return html.write(document)
    if extras.full:
        document.sections[:0] = outline.sources(document)
    return text.write(document, terminal) if format == "text" else markdown.write(document)


def render_file(
    view: View, kind: str, format: str, clean: bool, extras: Extras, terminal: Terminal | None = None
) -> str | bytes:
    """As `render`, and Word too."""
    if format != WORD:
        return render(view, kind, format, clean, terminal, extras)
    from meetsum_core.export import word

    return word.write(outline.build(view, kind, clean, extras))
