"""The options that several commands share, and what they mean. Imports nothing heavy."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

from meetsum_core import export, settings
from meetsum_core.errors import InputError
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.settings import Settings, Size

DEFAULTS = Settings()
_FOREIGN_SUFFIXES = (".doc", ".docx", ".odt", ".ods", ".pdf", ".rtf", ".srt", ".tsv", ".xls", ".xlsx", ".xml")


def choice(flag: str, values: Sequence[str], help: str) -> Any:
    """An option that takes one of some words, in any case."""

    def parse(value: str) -> str:
        if value.lower() not in values:
            raise typer.BadParameter(f"{value!r} is not one of {', '.join(values)}")
        return value.lower()

    return typer.Option(
        flag, parser=parse, metavar="|".join(values), autocompletion=_among(values), help=help
    )


def _among(values: Sequence[str]) -> Callable[[str], list[str]]:
    return lambda incomplete: [value for value in values if value.startswith(incomplete)]


def complete_source(incomplete: str) -> list[str]:
    from glob import escape, glob

    from meetsum_core.corpus import catalog, samples

    names = [*samples.names(), *(entry.name for entry in catalog.entries())]
    # The shell drops what does not start as typed, and meetings open in any case.
    named = [
        incomplete + name[len(incomplete) :] for name in names if name.lower().startswith(incomplete.lower())
    ]
    return [*named, *sorted(glob(f"{escape(incomplete)}*"))]  # noqa: PTH207


def examples(*lines: str) -> str:
    """A help epilog; \\b keeps its lines from being joined."""
    return "\b\nExamples:\n" + "\n".join(f"  meetsum-tui {line}".rstrip() for line in lines)


_WHAT = "a transcript file, a corpus meeting such as Bmr013, a sample, or - for standard input"
Source = Annotated[
    str, typer.Argument(metavar="SOURCE", autocompletion=complete_source, help=f"One of: {_WHAT}.")
]
Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...", autocompletion=complete_source, help=f"Any of: a folder, icsi, ami, {_WHAT}."
    ),
]
Method = Annotated[str, choice("--method", settings.METHODS, "How lines are ranked.")]
Norm = Annotated[
    str | None,
    typer.Option(
        metavar="LEVELS",
        autocompletion=_among(settings.LEVELS + settings.PAPER_NORM),
        help="Normalization: a comma list of mt, spkr and turn (all three by default), or paper.",
    ),
]
Nbest = Annotated[
    int | None,
    typer.Option(
        min=1, max=MAX_DEPTH, metavar="N", help=f"Hypotheses an utterance; {DEFAULTS.nbest} by default."
    ),
]
Ratio = Annotated[
    str | None,
    typer.Option(metavar="SHARE", help="Summary size as a share of the words: 0.16 or 16% (default)."),
]
Words = Annotated[int | None, typer.Option(min=1, metavar="N", help="Summary size in words.")]
Lines = Annotated[int | None, typer.Option(min=1, metavar="N", help="Summary size in utterances.")]
Transcript = Annotated[str, choice("--transcript", settings.TRANSCRIPTS, "Which transcript to use.")]
About = Annotated[
    str | None, typer.Option(metavar="QUESTION", help="Summarize only what was said on this subject.")
]
Top = Annotated[
    int,
    typer.Option(min=1, metavar="N", help="The most keywords a topic, or items a section of the minutes."),
]
Keywords = Annotated[
    str, choice("--keywords", settings.KEYWORD_METHODS, "Key phrases, or the paper's TF-IDF.")
]
Topics = Annotated[
    str, typer.Option(metavar="auto|reference|FILE", help="Where topics start. FILE has H:MM:SS Title lines.")
]
StopWords = Annotated[
    list[str] | None, typer.Option(metavar="WORDS|FILE", help="Words to keep out of the keywords.")
]
Asr = Annotated[Path | None, typer.Option(metavar="FILE", help="Recognizer output to attach to the meeting.")]
Nxt = Annotated[Path | None, typer.Option(metavar="PATH", help="An NXT zip or folder of ICSI or AMI.")]
Lists = Annotated[Path | None, typer.Option(metavar="FOLDER", help="A folder of M.nbest files.")]
Clean = Annotated[bool, typer.Option("--clean", help="Leave out fillers, stutters and false starts.")]
NoEdits = Annotated[
    bool, typer.Option("--no-edits", help="Ignore the pins, drops and names saved in the browser.")
]
Format = Annotated[
    str | None, choice("--format", export.FORMATS, "By default text, or what --output ends in.")
]
TextOrJson = Annotated[str, choice("--format", ("text", "json"), "How to print the result.")]
Output = Annotated[
    str | None,  # a Path would lose the slash that marks a new folder
    typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for several sources."),
]
OutputFile = Annotated[
    str | None, typer.Option("--output", "-o", metavar="FILE", help="Save the result here.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace an existing file.")]


def settings_from(values: Mapping[str, Any]) -> Settings:
    """From a command's arguments by name, of which any may be absent. A value not allowed is bad usage."""
    given = {
        field.name: values[field.name] for field in fields(Settings) if values.get(field.name) is not None
    }
    if "norm" in given:
        given["norm"] = tuple(re.findall(r"[^\s,+]+", given["norm"].lower()))
    if "about" in given:
        from meetsum_core.ingest.decoding import one_line

        given["about"] = one_line(given["about"])
        if not given["about"]:
            raise typer.BadParameter("--about needs a question or a subject")
    try:
        return Settings(**given, size=_size(values.get("ratio"), values.get("words"), values.get("lines")))
    except InputError as error:
        raise typer.BadParameter(f"--{error}") from None


def output_from(values: Mapping[str, Any]) -> Path | None:
    """None stands for standard output."""
    if values["output"] == "":
        raise typer.BadParameter("--output needs a name")
    # Unlike Path's, this leaves the name of an unknown user as it is.
    return None if values["output"] in (None, "-") else Path(os.path.expanduser(values["output"]))  # noqa: PTH111


def format_from(values: Mapping[str, Any], file: Path | None, allowed: Sequence[str] = export.FORMATS) -> str:
    """As given, else as the name of the output `file` asks. Text is not saved as a .pdf or the like."""
    format: str | None = values["format"]
    if file and not format:
        format = export.format_of(file)
        if file.suffix.lower() in _FOREIGN_SUFFIXES or format not in (None, *allowed):
            endings = ", ".join(export.SUFFIXES[name] for name in allowed)
            raise typer.BadParameter(f"--output cannot be a {file.suffix} file; use one of {endings}")
    return format or "text"


def stop_words_from(values: Sequence[str] | None) -> tuple[str, ...]:
    """Each value is a file of words, or the words themselves."""
    from meetsum_core.ingest import read_text

    def text(value: str) -> str:
        is_file = os.path.isfile(value) or re.search(r"[/\\]|\.(txt|csv)$", value)  # noqa: PTH113
        return read_text(Path(value)) if is_file else value

    return tuple(word for value in values or () for word in re.findall(r"[^\s,;]+", text(value)))


def _size(ratio: str | None, words: int | None, lines: int | None) -> Size:
    if sum(given is not None for given in (ratio, words, lines)) > 1:
        raise typer.BadParameter("give only one of --ratio, --words and --lines")
    if words:
        return Size(words, "words")
    if lines:
        return Size(lines, "lines")
    if ratio is None:
        return DEFAULTS.size
    match = re.fullmatch(r"\s*(\d*[.,]?\d+(?:e-\d+)?)\s*(%?)\s*", ratio)
    # What is no number gets the message that names the allowed ones.
    return Size(round(float(match[1].replace(",", ".")) / (100 if match[2] else 1), 12) if match else 0)
