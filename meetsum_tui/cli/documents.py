"""The commands that print a document. Their signatures are the options; delivery.py does the work."""

from typing import Annotated, Any

import typer

from meetsum_core.meeting import MAX_DEPTH
from meetsum_tui.cli import options as o

EXAMPLES = {
    "summarize": o.examples(
        "summarize call.vtt --lines 10 --clean",
        'summarize call.vtt --about "the budget"',
        "summarize Bmr013 --method maxent --norm mt --format json",
        "summarize calls/ --format markdown --output summaries/",
    ),
    "minutes": o.examples("minutes call.docx --clean", "minutes call.vtt --topics agenda.txt -o call.html"),
    "keywords": o.examples(
        "keywords call.vtt --top 8 --stop-words acme,sprint",
        "keywords Bmr013 --keywords tfidf --topics reference --transcript asr --nbest 10",
    ),
    "transcript": o.examples("transcript call.docx", "transcript aws.json --format json --nbest 3"),
}


def summarize(
    sources: o.Sources,
    ratio: o.Ratio = None,
    words: o.Words = None,
    lines: o.Lines = None,
    about: o.About = None,
    clean: o.Clean = False,
    method: o.Method = o.DEFAULTS.method,
    norm: o.Norm = None,
    transcript: o.Transcript = o.DEFAULTS.transcript,
    nbest: o.Nbest = None,
    asr: o.Asr = None,
    nxt: o.Nxt = None,
    no_edits: o.NoEdits = False,
    format: o.Format = None,
    output: o.Output = None,
    force: o.Force = False,
) -> None:
    """Print the lines that matter, in meeting order."""
    _deliver("summary", locals())


def minutes(
    sources: o.Sources,
    top: o.Top = o.DEFAULTS.top,
    topics: o.Topics = "auto",
    keywords: o.Keywords = o.DEFAULTS.keywords,
    stop_words: o.StopWords = None,
    ratio: o.Ratio = None,
    words: o.Words = None,
    lines: o.Lines = None,
    clean: o.Clean = False,
    method: o.Method = o.DEFAULTS.method,
    norm: o.Norm = None,
    transcript: o.Transcript = o.DEFAULTS.transcript,
    nbest: o.Nbest = None,
    asr: o.Asr = None,
    nxt: o.Nxt = None,
    no_edits: o.NoEdits = False,
    format: o.Format = None,
    output: o.Output = None,
    force: o.Force = False,
) -> None:
    """Print an overview, decisions, actions, problems and summary."""
    _deliver("minutes", locals())


def keywords(
    sources: o.Sources,
    top: o.Top = o.DEFAULTS.top,
    topics: o.Topics = "auto",
    keywords: o.Keywords = o.DEFAULTS.keywords,
    stop_words: o.StopWords = None,
    transcript: o.Transcript = o.DEFAULTS.transcript,
    nbest: o.Nbest = None,
    asr: o.Asr = None,
    nxt: o.Nxt = None,
    no_edits: o.NoEdits = False,
    format: o.Format = None,
    output: o.Output = None,
    force: o.Force = False,
) -> None:
    """Print the topics with their keywords."""
    _deliver("keywords", locals())


def transcript(
    source: o.Source,
    clean: o.Clean = False,
    transcript: o.Transcript = o.DEFAULTS.transcript,
    nbest: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_DEPTH, metavar="N", help="Hypotheses in JSON; all by default."),
    ] = None,
    asr: o.Asr = None,
    nxt: o.Nxt = None,
    no_edits: o.NoEdits = False,
    format: o.Format = None,
    output: o.Output = None,
    force: o.Force = False,
) -> None:
    """Print the transcript as it was read."""
    _deliver("transcript", locals())


def _deliver(kind: str, values: dict[str, Any]) -> None:
    from meetsum_tui.cli.delivery import deliver

    deliver(kind, values)
