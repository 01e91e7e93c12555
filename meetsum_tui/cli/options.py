"""The groups of options that commands share, each declared once beside what it means. Nothing heavy.

A field is an option. A group adds its share to `settings` or to `opening`.
"""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import Field, dataclass, replace
from glob import escape, glob
from pathlib import Path
from typing import Annotated, Any, ClassVar, dataclass_transform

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


def option(metavar: str, help: str, *flags: str, **more: Any) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, **more)


def switch(flag: str, help: str) -> Any:
    return typer.Option(flag, help=help)


def choice(flag: str, values: Sequence[str], help: str) -> Any:
    """An option that takes one of some words, in any case."""

    def parse(value: str) -> str:
        if value.lower() not in values:
            raise typer.BadParameter(f"{value!r} is not one of {', '.join(values)}")
        return value.lower()

    return option("|".join(values), help, flag, parser=parse, autocompletion=among(values))


def depth(help: str) -> Any:
    return option("N", help, min=1, max=MAX_DEPTH)


def meetings(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, autocompletion=_complete_source, help=help)


def format_among(formats: Sequence[str]) -> Any:
    return choice("--format", formats, "By default text, or what --output ends in.")


def among(values: Sequence[str]) -> Callable[[str], list[str]]:
    return lambda incomplete: [value for value in values if value.startswith(incomplete)]


def _complete_source(incomplete: str) -> list[str]:
    from meetsum_core.corpus import samples

    names = [*samples.names(), *(entry.name for entry in catalog.entries())]
    # The shell drops what does not start as typed, and meetings open in any case.
    named = [
        incomplete + name[len(incomplete) :] for name in names if name.lower().startswith(incomplete.lower())
    ]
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
    source: Annotated[str, meetings("SOURCE", f"One of: {_WHAT}.")]

    @property
    def sources(self) -> list[str]:
        return [self.source]


class ManySources(OptionGroup):
    sources: Annotated[list[str], meetings("SOURCE...", f"Any of: a folder, icsi, ami, {_WHAT}.")]


class NxtOption(OptionGroup):
    nxt: Annotated[Path | None, option("PATH", "An NXT zip or folder of ICSI or AMI.")] = None


class CorpusOptions(NxtOption):
    lists: Annotated[Path | None, option("FOLDER", "A folder of M.nbest files.")] = None


class ModelsOption(OptionGroup):
    models: Annotated[Path | None, option("FOLDER", "Use the models that `train` wrote there.")] = None

    def opening(self, source: str) -> OpenRequest:
        return replace(super().opening(source), models=self.models)


class RecordingOptions(OptionGroup):
    speech_model: Annotated[
        str | None, option("NAME", f"For a recording: a Whisper size ({DEFAULT_MODEL}), hub name or folder.")
    ] = None
    speakers: Annotated[int | None, option("N", "How many people speak in it, if known.", min=1)] = None
    language: Annotated[str | None, option("CODE", "Its language, such as de; detected by default.")] = None

    def opening(self, source: str) -> OpenRequest:
        speech = SpeechOptions(self.speech_model, self.language and self.language.lower(), self.speakers)
        return replace(super().opening(source), speech=speech)


class ReadingOptions(RecordingOptions, NxtOption, ModelsOption):
    transcript: Annotated[str, choice("--transcript", TRANSCRIPTS, "Which transcript to use.")] = "human"
    nbest: Annotated[int | None, depth(f"Hypotheses an utterance; {DEFAULTS.nbest} by default.")] = None
    asr: Annotated[Path | None, option("FILE", "Recognizer output or a recording to attach.")] = None
    encoding: Annotated[str | None, option("NAME", "A text file's encoding, where the guess is wrong.")] = (
        None
    )
    as_is: Annotated[bool, switch("--as-is", "Leave loops, echo and noise markers unrepaired.")] = False
    glossary: Annotated[Path | None, option("FILE", "Misheard names, as lines such as Erigon: Aragon.")] = (
        None
    )

    def _settings(self) -> Settings:
        return replace(super()._settings(), transcript=self.transcript, nbest=self.nbest or DEFAULTS.nbest)

    def opening(self, source: str) -> OpenRequest:
        return replace(
            super().opening(source),
            asr=self.asr,
            nxt=self.nxt,
            encoding=self.encoding,
            as_is=self.as_is,
            glossary=self.glossary,
        )


class SummaryOptions(OptionGroup):
    ratio: Annotated[
        str | None, option("SHARE", "Summary size as a share of the words: 0.16 or 16% (default).")
    ] = None
    words: Annotated[int | None, option("N", "Summary size in words.", min=1)] = None
    lines: Annotated[int | None, option("N", "Summary size in utterances.", min=1)] = None
    method: Annotated[
        str | None,
        option(
            "NAME",
            f"How lines are ranked: {', '.join(METHODS)}, an installed ranker, or your own as MODULE:NAME.",
            "--method",
            autocompletion=among(METHODS),
            show_default=DEFAULTS.method,
        ),
    ] = None
    scores: Annotated[Path | None, option("FILE", "Rank by another system's id<TAB>score lines.")] = None
    norm: Annotated[
        str | None,
        option(
            "LEVELS",
            "Normalization: a comma list of mt, spkr and turn (all three by default), or paper.",
            autocompletion=among(LEVELS + PAPER_NORM),
        ),
    ] = None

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
    about: Annotated[str | None, option("QUESTION", "Only what was said on this subject.")] = None

    def _settings(self) -> Settings:
        about = self.about and one_line(self.about)
        if about == "":
            raise typer.BadParameter("--about needs a question or a subject")
        return replace(super()._settings(), about=about)


class KeywordOptions(OptionGroup):
    top: Annotated[
        int | None, option("N", "The most keywords a topic (by default 5) and items a section (all).", min=1)
    ] = None
    keywords: Annotated[str, choice("--keywords", KEYWORD_METHODS, "Key phrases, or the paper's TF-IDF.")] = (
        DEFAULTS.keywords
    )

    def _settings(self) -> Settings:
        return replace(super()._settings(), top=self.top, keywords=self.keywords)


class TopicOptions(KeywordOptions):
    topics: Annotated[
        str, option("auto|detect|reference|FILE", "Where topics start. FILE has H:MM:SS Title lines.")
    ] = "auto"
    stop_words: Annotated[list[str] | None, option("WORDS|FILE", "Words to keep out of the keywords.")] = None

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
    clean: Annotated[bool, switch("--clean", "Leave out fillers, stutters and false starts.")] = False


class WithTranscriptOption(OptionGroup):
    with_transcript: Annotated[
        bool, switch("--with-transcript", "Add the transcript, less the dropped lines.")
    ] = False


class WriteOptions(OptionGroup):
    write: Annotated[bool, switch("--write", "Have a language model do the wording.")] = False
    writer: Annotated[
        str | None, option("URL", "An OpenAI-compatible server; by default MEETSUM_WRITER, or Ollama here.")
    ] = None
    writer_model: Annotated[str | None, option("NAME", "By default the server's first model.")] = None

    def opening(self, source: str) -> OpenRequest:
        opening = super().opening(source)
        return replace(opening, write=self.write, writer=self.writer, writer_model=self.writer_model)


class EditsOption(OptionGroup):
    no_edits: Annotated[bool, switch("--no-edits", "Ignore the edits saved in the browser.")] = False


class TextOrJsonOption(OptionGroup):
    format: Annotated[str, choice("--format", ("text", "json"), "How to print the result.")] = "text"


class ForceOption(OptionGroup):
    force: Annotated[bool, switch("--force", "Replace an existing file.")] = False


class OutputOptions(ForceOption):
    """A command with other `formats` declares both that and `format` anew."""

    formats: ClassVar[tuple[str, ...]] = outputs.FORMATS
    format: Annotated[str | None, format_among(formats)] = None
    # A Path would lose the slash that marks a new folder.
    output: Annotated[str | None, option("FILE", "Save the result here.", "--output", "-o")] = None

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
