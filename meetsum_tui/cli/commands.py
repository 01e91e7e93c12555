"""What each command can be asked: its own arguments, and the groups of options that it takes."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import ClassVar

import typer

from meetsum_core.common.clock import parse_time
from meetsum_core.common.outputs import FORMATS, WORD
from meetsum_core.corpus.catalog import CORPORA, SPLITS
from meetsum_core.evaluation import CAPTIONS, GALLEY, TASKS
from meetsum_core.experiments import EXPERIMENTS
from meetsum_core.results import Kind
from meetsum_core.settings import IDF_SOURCES, TRANSCRIPTS, Settings
from meetsum_tui.cli import options as o
from meetsum_tui.cli.options import choice, option
from meetsum_tui.request import OpenRequest


class MeetingCommand(
    o.OneSource, o.SummaryOptions, o.AboutOption, o.TopicOptions, o.WriteOptions, o.ReadingOptions
):
    """Open a meeting in the browser."""

    examples = (
        "meeting Bmr013 --norm mt,spkr --ratio 10%",
        "meeting call.vtt --at 41:30",
        "meeting human.txt --asr whisper.json",
    )
    at: str | None = option("TIME", "Where to open: 41:30, 1:02:03 or 90.")
    blank: bool = o.switch("--blank", "Suggest nothing, for labelling it yourself.")

    def opening(self, source: str) -> OpenRequest:
        seconds = None if self.at is None else parse_time(self.at)
        if self.at is not None and seconds is None:
            raise typer.BadParameter(f"--at takes a time such as 41:30, 1:02:03 or 90, not {self.at!r}")
        return replace(super().opening(source), at=seconds, blank=self.blank)


class PrintingOptions(o.ReadingOptions, o.EditsOption, o.OutputOptions):
    kind: ClassVar[str]  # of export
    output: str | None = option("PATH", "A file, or a folder for several sources.", "--output", "-o")


class SendingOptions(o.CleanOption, o.WithTranscriptOption, PrintingOptions):
    formats = (*FORMATS, WORD)
    format: str | None = o.format_among(formats)


class SummarizeCommand(o.ManySources, o.SummaryOptions, o.AboutOption, SendingOptions):
    """Print the lines that matter, in meeting order."""

    kind = "summary"
    examples = (
        "summarize call.vtt --lines 10 --clean",
        'summarize call.vtt --about "the budget"',
        "summarize Bmr013 --method maxent --norm mt --format json",
        "summarize calls/ --format markdown --output summaries/",
    )


class MinutesCommand(o.ManySources, o.TopicOptions, o.SummaryOptions, o.WriteOptions, SendingOptions):
    """Print a one-page recap: key points, decisions, action items, open problems and topics."""

    kind = "minutes"
    examples = (
        "minutes call.vtt -o minutes.docx",
        "minutes call.vtt --write --format markdown",
        "minutes call.vtt --topics agenda.txt --with-transcript -o call.html",
    )
    full: bool = o.switch("--full", "Add what was taken back, and each topic's summary.")


class KeywordsCommand(o.ManySources, o.TopicOptions, o.WithTranscriptOption, PrintingOptions):
    """Print the topics with their keywords."""

    kind = "keywords"
    examples = (
        "keywords call.vtt --top 8 --stop-words acme,sprint",
        "keywords Bmr013 --keywords tfidf --topics reference --transcript asr --nbest 10",
    )


class TranscriptCommand(o.OneSource, o.CleanOption, PrintingOptions):
    """Print the transcript as it was read."""

    kind = "transcript"
    examples = ("transcript call.docx", "transcript aws.json --format json --nbest 3")
    nbest: int | None = o.depth("Hypotheses in JSON; all by default.")


class TranscribeCommand(o.CleanOption, PrintingOptions):
    """Print the transcript of an audio or video file."""

    kind = "transcript"
    examples = (
        "transcribe call.m4a --speakers 3 -o call.vtt",
        "transcribe calls/ --speech-model small -o text/",
    )
    sources: list[str] = o.meetings("RECORDING...", "Audio or video files, or folders of them.")
    nbest: int | None = o.depth("Hypotheses in JSON; all by default.")


DocumentCommand = TranscribeCommand | SummarizeCommand | MinutesCommand | KeywordsCommand | TranscriptCommand


class ArchiveOptions(o.ManySources, o.ReadingOptions, o.EditsOption, o.OutputOptions):
    formats = ("text", "markdown", "json", "csv")
    format: str | None = o.format_among(formats)


class AskCommand(ArchiveOptions, o.WriteOptions):
    """Answer a question from one meeting or a whole archive."""

    examples = (
        'ask "What did we decide about the venue?" calls/',
        'ask "What does Kai need to do?" call.vtt',
    )
    question: str = o.argument("QUESTION", "In your own words.")


class ItemsCommand(ArchiveOptions):
    kind: ClassVar[Kind]
    owner: str | None = option("NAME", "Only this person's.")
    open: bool = o.switch("--open", "Leave out what is ticked as done.")
    about: str | None = option("SUBJECT", "Only those on this subject.")
    since: datetime | None = option(
        "DATE", "Only from this day on: 2026-03-01 or 2026-03.", formats=["%Y-%m-%d", "%Y-%m", "%Y"]
    )


class ActionsCommand(ItemsCommand):
    """List the action items of many meetings, by date."""

    kind = Kind.ACTION
    examples = ("actions calls/ --owner Kai --open", "actions calls/ --since 2026-03 -o actions.csv")


class DecisionsCommand(ItemsCommand):
    """List the decisions of many meetings, by date."""

    kind = Kind.DECISION
    examples = ('decisions calls/ --about "the venue"',)


class ForgetCommand(o.OptionGroup):
    """Remove what the index and the cache hold of meetings."""

    examples = ("forget calls/2026-03-02.vtt", "forget --all")
    sources: list[str] | None = o.meetings("[SOURCE]...", "Files or folders, even deleted ones.")
    all: bool = o.switch("--all", "Empty the index and the cache.")


class SearchCommand(ArchiveOptions):
    """Find passages across meetings, n-best alternatives included."""

    examples = (
        'search "spare pump" calls/',
        "search '\"forced alignment\"' icsi --top 3   # the exact phrase",
        "meeting Bmr013 --at 18:52                  # then open on a passage",
    )
    query: str = o.argument("QUERY", "Words to find; in double quotes, a phrase.")
    top: int = option("N", "The most passages.", default=10, min=1)
    nbest: int | None = o.depth("Hypotheses to search an utterance; all by default.")


class TableOptions(o.CorpusOptions, o.OutputOptions):
    formats = ("text", "markdown", "json", "html", "csv")
    format: str | None = o.format_among(formats)


class EvaluateCommand(o.SummaryOptions, o.KeywordOptions, o.ModelsOption, TableOptions):
    """Score a method on a split, or your own output against references."""

    examples = (
        "evaluate orchard-planning                       # a sample, offline",
        "evaluate --corpus ami --split test --task summary",
        'evaluate --method maxent --norm paper --against "norm=mt"',
        "evaluate --summary my-ids.txt --against best    # your system on the corpus",
        "evaluate --summary mine.txt --reference a.txt --reference b.txt",
    )
    sources: list[str] | None = o.meetings(
        "[SOURCE]...",
        "Meetings to score in place of a split: corpus meetings, samples, files or labelled folders.",
    )
    corpus: str | None = choice(CORPORA, "By default icsi.")
    split: str | None = choice(
        (*SPLITS, GALLEY), f"By default test, and {GALLEY} for ICSI's topic boundaries."
    )
    task: list[str] | None = choice(TASKS, "Repeatable. By default all that the data allows.")
    transcript: str | None = choice(TRANSCRIPTS, "By default human, or asr with --lists or --nbest.")
    nbest: int | None = o.depth(f"Hypotheses an utterance; {o.DEFAULTS.nbest} by default.")
    against: str | None = option(
        "SYSTEM",
        'A second system, for a paired test: a method, changed settings such as "maxent norm=paper" '
        "or nbest=1, or a path as for --summary.",
    )
    summary: Path | None = option(
        "PATH", "Your system's output, as ids, scores, text or JSON; or a folder of M.* files."
    )
    reference: list[Path] | None = option(
        "PATH", "Your own reference summary, in the same forms; repeatable."
    )
    keyword_reference: list[Path] | None = option(
        "PATH", "Your own keywords, with H:MM:SS before each topic's line; repeatable."
    )
    own_keywords: Path | None = option("PATH", "Your system's keywords, in that form or JSON.")
    topic_reference: list[Path] | None = option("PATH", "Your own topics: a time or an id a line, or JSON.")
    own_topics: Path | None = option("PATH", "Your system's topics, in the same forms.")
    relevance_weight: float | None = option(
        "X", "MMR's weight of relevance; fitted by default.", "--lambda", min=0, max=1
    )
    idf: str = choice(IDF_SOURCES, "What MMR and TF-IDF count as documents.", o.DEFAULTS.idf)
    stem: bool = o.switch("--stem", "ROUGE matches stems.")
    mapped: bool = o.switch("--mapped", "ROUGE reads the human words of the chosen lines.")
    pauses: bool = o.switch("--pauses", "Choose among pause-based segments, not dialogue acts.")
    fitted_on: str | None = choice(CORPORA, "Refit the papers' models on this corpus alone.")
    captions: str | None = choice(CAPTIONS, "Score on transcripts made to look like a caption file.")

    def _settings(self) -> Settings:
        transcript = self.transcript or ("asr" if self.lists or self.nbest else "human")
        settings = replace(super()._settings(), relevance_weight=self.relevance_weight, idf=self.idf)
        return replace(settings, transcript=transcript, nbest=self.nbest or o.DEFAULTS.nbest)


class ReproduceCommand(TableOptions):
    """Rerun both papers' tables and figures beside the published values."""

    examples = (
        "reproduce --nxt ICSI_plus_NXT.zip --lists nbest/",
        "reproduce table4",
        "reproduce nbest -o nbest.html",
    )
    names: list[str] | None = o.argument(
        "[NAME]...",
        f"Any of {', '.join(EXPERIMENTS)}, or either half of one: speaker, table4. By default all.",
        o.among(EXPERIMENTS),
    )


class TrainCommand(o.CorpusOptions, o.ForceOption, o.TextOrJsonOption):
    """Fit the models anew, into a folder of your own."""

    examples = (
        "train --output models/                        # the papers' models, on the corpora",
        "train labelled/ --output models/              # what reads the encoder, on your meetings",
        "train labelled/ --part encoder --corpora -o models/",
    )
    output: Path = option("FOLDER", "Where to write the models.", "--output", "-o", default=...)
    part: list[str] | None = option("NAME", "Only this part; repeatable.")
    folders: list[Path] | None = o.argument(
        "[FOLDER]...", "Transcripts, each with its M.labels.json beside it."
    )
    corpora: bool = o.switch("--corpora", "Learn from ICSI and AMI beside the folders.")
    teacher: str | None = option("NAME", "A larger pretrained model for the encoder to learn from.")


class DataOptions(o.TextOrJsonOption):
    names: list[str] | None = o.meetings("[NAME]...", "Meetings, icsi or ami; all by default.")
    split: str | None = choice((*SPLITS, "reserve", "unused"), "Only this split.")


class ListCommand(DataOptions):
    """Show the meetings, and which of them are on disk."""

    examples = ("data list", "data list Bmr013 --format json")


class FetchCommand(DataOptions):
    """Download meetings, so that they open offline."""

    examples = ("data fetch Bmr013", "data fetch icsi --split test")
