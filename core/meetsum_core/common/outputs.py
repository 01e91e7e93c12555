"""The documents and formats that can be written. Apart from export/, so that --help can list them."""

from pathlib import Path

KINDS = ("summary", "minutes", "keywords", "transcript")
SUFFIXES = {"text": ".txt", "markdown": ".md", "json": ".json", "html": ".html", "csv": ".csv", "vtt": ".vtt"}
FORMATS = tuple(SUFFIXES)  # those that are text
WORD = "docx"
SUFFIXES[WORD] = ".docx"


def format_of(path: Path) -> str | None:
    """The format that a file's name asks for."""
    formats = {".htm": "html", ".markdown": "markdown"} | {suffix: name for name, suffix in SUFFIXES.items()}
    return formats.get(path.suffix.lower())
