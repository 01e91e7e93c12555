"""The groups of options that commands share, each declared once beside what it means. Nothing heavy.

A field is an option, which its default declares. A group adds its share to `settings` or to `opening`.
"""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import Field, dataclass, replace
from glob import escape, glob
from pathlib import Path
from typing import Any, ClassVar, dataclass_transform

import typer

from meetsum_core.common import outputs
from meetsum_core.common.printable import one_line
from meetsum_core.common.speech import DEFAULT_MODEL, SpeechOptions
from meetsum_core.corpus import catalog
from meetsum_core.errors import InputError
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.settings import (
    FROM_SCORES,
    KEYWORD_METHODS,
    LEVELS,
    METHODS,
    PAPER_NORM,
    TRANSCRIPTS,
    Settings,
    Size,
)
from meetsum_tui.request import OpenRequest, split_words

DEFAULTS = Settings()
_FOREIGN_SUFFIXES = (".doc", ".docx", ".odt", ".ods", ".pdf", ".rtf", ".srt", ".tsv", ".xls", ".xlsx", ".xml")
_WHAT = "a transcript, a recording, a corpus meeting such as Bmr013, a sample, or - for standard input"


def option(metavar: str, help: str, *flags: str, default: object = None, **more: Any) -> Any:
    return typer.Option(default, *flags, metavar=metavar, help=help, **more)


def switch(flag: str, help: str) -> Any:
    return typer.Option(False, flag, help=help)


def choice(values: Sequence[str], help: str, default: str | None = None) -> Any:
    """An option that takes one of some words, in any case."""

    def parse(value: str) -> str:
        if value.lower() not in values:
            raise typer.BadParameter(f"{value!r} is not one of {', '.join(values)}")
        return value.lower()

    return option("|".join(values), help, default=default, parser=parse, autocompletion=among(values))


def depth(help: str) -> Any:
    return option("N", help, min=1, max=MAX_DEPTH)


def argument(metavar: str, help: str, complete: Callable[[str], list[str]] | None = None) -> Any:
    """One that the usage line shows in brackets may be left out."""
    default = None if metavar.startswith("[") else ...
    return typer.Argument(default, metavar=metavar, help=help, autocompletion=complete)


def meetings(metavar: str, help: str) -> Any:
    return argument(metavar, help, _complete_source)


def format_among(formats: Sequence[str]) -> Any:
    return choice(formats, "By default text, or what --output ends in.")


def among(values: Sequence[str]) -> Callable[[str], list[str]]:
    return lambda incomplete: [value for value in values if value.startswith(incomplete)]


def _complete_source(incomplete: str) -> list[str]:
    from meetsum_core.corpus import samples

    names = [*samples.names(), *(entry.name for entry in catalog.entries())]
    # The shell drops what does not start as typed, and meetings open in any case.
    fitting = (name for name in names if name.lower().startswith(incomplete.lower()))
    named = (incomplete + name[len(incomplete) :] for name in fitting)
    return [*named, *sorted(glob(f"{escape(incomplete)}*"))]  # noqa: PTH207


@dataclass_transform(kw_only_default=True)
class OptionGroup:
    """Every subclass is a dataclass. A command's docstring and `examples` are its help."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    examples: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True, eq=False, repr=False)

    def settings(self) -> Settings:
        """A value that is not allowed is bad usage."""
        try:
            return self._settings()
        except InputError as error:
            raise typer.BadParameter(f"--{error}") from None

    def _settings(self) -> Settings:
        return DEFAULTS

    def opening(self, source: str) -> OpenRequest:
        return OpenRequest(source, self.settings())


class OneSource(OptionGroup):
    source: str = meetings("SOURCE", f"One of: {_WHAT}.")

    @property
    def sources(self) -> list[str]:
        return [self.source]


class ManySources(OptionGroup):
    sources: list[str] = meetings("SOURCE...", f"Any of: a folder, icsi, ami, {_WHAT}.")


class NxtOption(OptionGroup):
    nxt: Path | None = option("PATH", "An NXT zip or folder of ICSI or AMI.")


class CorpusOptions(NxtOption):
    lists: Path | None = option("FOLDER", "A folder of M.nbest files.")


class ModelsOption(OptionGroup):
    models: Path | None = option("FOLDER", "Use the models that `train` wrote there.")


class ReadingOptions(NxtOption, ModelsOption):
    transcript: str = choice(TRANSCRIPTS, "Which transcript to use.", "human")
    nbest: int | None = depth(f"Hypotheses an utterance; {DEFAULTS.nbest} by default.")
    asr: Path | None = option("FILE", "Recognizer output or a recording to attach.")
    encoding: str | None = option("NAME", "A text file's encoding, where the guess is wrong.")
    as_is: bool = switch("--as-is", "Leave loops, echo and noise markers unrepaired.")
    glossary: Path | None = option("FILE", "Misheard names, as lines such as Erigon: Aragon.")
    speech_model: str | None = option(
        "NAME", f"For a recording: a Whisper size ({DEFAULT_MODEL}), hub name or folder."
    )
    speakers: int | None = option("N", "How many people speak in it, if known.", min=1)
    language: str | None = option("CODE", "Its language, such as de; detected by default.")

    def _settings(self) -> Settings:
        return replace(super()._settings(), transcript=self.transcript, nbest=self.nbest or DEFAULTS.nbest)

    def opening(self, source: str) -> OpenRequest:
        return replace(
            super().opening(source),
            asr=self.asr,
            nxt=self.nxt,
            models=self.models,
            encoding=self.encoding,
            as_is=self.as_is,
            speech=SpeechOptions(self.speech_model, self.language and self.language.lower(), self.speakers),
            glossary=self.glossary,
        )


class SummaryOptions(OptionGroup):
    ratio: str | None = option("SHARE", "Summary size as a share of the words: 0.16 or 16% (default).")
    words: int | None = option("N", "Summary size in words.", min=1)
    lines: int | None = option("N", "Summary size in utterances.", min=1)
    method: str | None = option(
        "NAME",
        f"How lines are ranked: {', '.join(METHODS)}, an installed ranker, or your own as MODULE:NAME.",
        "--method",
        autocompletion=among(METHODS),
        show_default=DEFAULTS.method,
    )
    scores: Path | None = option("FILE", "Rank by another system's id<TAB>score lines.")
    norm: str | None = option(
        "LEVELS",
        "Normalization: a comma list of mt, spkr and turn (all three by default), or paper.",
        autocompletion=among(LEVELS + PAPER_NORM),
    )

    def _settings(self) -> Settings:
        norm = LEVELS if self.norm is None else tuple(re.findall(r"[^\s,+]+", self.norm.lower()))
        if self.method and self.scores:
            raise typer.BadParameter("give only one of --method and --scores")
        method = self.method or (FROM_SCORES if self.scores else DEFAULTS.method)
        method = method.lower() if method.lower() in METHODS else method
        return replace(super()._settings(), method=method, scores=self.scores, norm=norm, size=self._size())

    def _size(self) -> Size:
        if sum(given is not None for given in (self.ratio, self.words, self.lines)) > 1:
            raise typer.BadParameter("give only one of --ratio, --words and --lines")
        if self.words:
            return Size(self.words, "words")
        if self.lines:
            return Size(self.lines, "lines")
        if self.ratio is None:
            return DEFAULTS.size
        match = re.fullmatch(r"\s*(\d*[.,]?\d+(?:e-\d+)?)\s*(%?)\s*", self.ratio)
        # What is no number gets the message that names the allowed ones.
        return Size(round(float(match[1].replace(",", ".")) / (100 if match[2] else 1), 12) if match else 0)


class AboutOption(OptionGroup):
    about: str | None = option("QUESTION", "Only what was said on this subject.")

    def _settings(self) -> Settings:
        about = self.about and one_line(self.about)
        if about == "":
            raise typer.BadParameter("--about needs a question or a subject")
        return replace(super()._settings(), about=about)


class KeywordOptions(OptionGroup):
    top: int | None = option(
        "N", "The most keywords a topic (by default 5) and items a section (all).", min=1
    )
    keywords: str = choice(KEYWORD_METHODS, "Key phrases, or the paper's TF-IDF.", DEFAULTS.keywords)

    def _settings(self) -> Settings:
        return replace(super()._settings(), top=self.top, keywords=self.keywords)


class TopicOptions(KeywordOptions):
    topics: str = option(
        "auto|detect|reference|FILE", "Where topics start. FILE has H:MM:SS Title lines.", default="auto"
    )
    stop_words: list[str] | None = option("WORDS|FILE", "Words to keep out of the keywords.")

    def opening(self, source: str) -> OpenRequest:
        given = self.stop_words or []
        files = [name for name in given if os.path.isfile(name) or re.search(r"[/\\]|\.(txt|csv)$", name)]  # noqa: PTH113
        return replace(
            super().opening(source),
            topics=self.topics,
            stop_words=tuple(word for value in given if value not in files for word in split_words(value)),
            stop_word_files=tuple(map(Path, files)),
        )


class CleanOption(OptionGroup):
    clean: bool = switch("--clean", "Leave out fillers, stutters and false starts.")


class WithTranscriptOption(OptionGroup):
    with_transcript: bool = switch("--with-transcript", "Add the transcript, less the dropped lines.")


class WriteOptions(OptionGroup):
    write: bool = switch("--write", "Have a language model do the wording.")
    writer: str | None = option(
        "URL", "An OpenAI-compatible server; by default MEETSUM_WRITER, or Ollama here."
    )
    writer_model: str | None = option("NAME", "By default the server's first model.")

    def opening(self, source: str) -> OpenRequest:
        opening = super().opening(source)
        return replace(opening, write=self.write, writer=self.writer, writer_model=self.writer_model)


class EditsOption(OptionGroup):
    no_edits: bool = switch("--no-edits", "Ignore the edits saved in the browser.")


class TextOrJsonOption(OptionGroup):
    format: str = choice(("text", "json"), "How to print the result.", default="text")


class ForceOption(OptionGroup):
    force: bool = switch("--force", "Replace an existing file.")


class OutputOptions(ForceOption):
    """A command with other `formats` declares both that and `format` anew."""

    formats: ClassVar[tuple[str, ...]] = outputs.FORMATS
    format: str | None = format_among(formats)
    # A Path would lose the slash that marks a new folder.
    output: str | None = option("FILE", "Save the result here.", "--output", "-o")

    def output_path(self) -> Path | None:
        """None stands for standard output."""
        if self.output == "":
            raise typer.BadParameter("--output needs a name")
        # Unlike Path's, this leaves the name of an unknown user as it is.
        return Path(os.path.expanduser(self.output)) if self.output and self.output != "-" else None  # noqa: PTH111

    def format_for(self, file: Path | None) -> str:
        """As given, else as the name of the file asks. Text is not saved as a .pdf or the like."""
        if self.format or not file:
            return self.format or "text"
        named = outputs.format_of(file)
        if named not in self.formats and (named or file.suffix.lower() in _FOREIGN_SUFFIXES):
            endings = ", ".join(outputs.SUFFIXES[name] for name in self.formats)
            raise typer.BadParameter(f"--output cannot be a {file.suffix} file; use one of {endings}")
        return named or "text"
