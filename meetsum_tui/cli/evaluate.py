"""Scores a method, or a user's own output, against references."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from meetsum_core.corpus.catalog import CORPORA, SPLITS
from meetsum_core.evaluation.choices import CAPTIONS, GALLEY, TASKS
from meetsum_core.settings import METHODS, Settings
from meetsum_tui.cli import options as o
from meetsum_tui.cli import score_output

EXAMPLES = o.examples(
    "evaluate orchard-planning                       # a sample, offline",
    "evaluate --corpus ami --split test --task summary",
    'evaluate --method maxent --norm paper --against "norm=mt"',
    "evaluate --summary my-ids.txt --against best    # your system on the corpus",
    "evaluate --summary mine.txt --reference a.txt --reference b.txt",
)
_VARIABLE = ("method", "norm", "nbest", "transcript", "keywords")


def _paths(flag: str, help: str) -> Any:
    return typer.Option(flag, metavar="PATH", help=help)


def evaluate(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SOURCE]...",
            autocompletion=o.complete_source,
            help="Meetings to score in place of a split: corpus meetings, samples or files.",
        ),
    ] = None,
    corpus: Annotated[str | None, o.choice("--corpus", CORPORA, "By default icsi.")] = None,
    split: Annotated[
        str | None,
        o.choice("--split", (*SPLITS, GALLEY), f"By default test, and {GALLEY} for ICSI's topic boundaries."),
    ] = None,
    task: Annotated[
        list[str] | None, o.choice("--task", TASKS, "Repeatable. By default all that the data allows.")
    ] = None,
    method: o.Method = o.DEFAULTS.method,
    norm: o.Norm = None,
    nbest: o.Nbest = None,
    ratio: o.Ratio = None,
    words: o.Words = None,
    lines: o.Lines = None,
    transcript: Annotated[
        str | None,
        o.choice("--transcript", ("human", "asr"), "By default human, or asr with --lists or --nbest."),
    ] = None,
    top: o.Top = o.DEFAULTS.top,
    keywords: o.Keywords = o.DEFAULTS.keywords,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="SYSTEM",
            help='A second system, for a paired test: a method, changed settings such as "maxent norm=paper" '
            "or nbest=1, or a path as for --summary.",
        ),
    ] = None,
    summary: Annotated[
        Path | None,
        _paths(
            "--summary", "Your system's output, as utterance ids, text or JSON; or a folder of M.* files."
        ),
    ] = None,
    reference: Annotated[
        list[Path] | None, _paths("--reference", "Your own reference summary, in the same forms; repeatable.")
    ] = None,
    keyword_reference: Annotated[
        list[Path] | None,
        _paths(
            "--keyword-reference", "Your own keywords, with H:MM:SS before each topic's line; repeatable."
        ),
    ] = None,
    fitted_on: Annotated[
        str | None, o.choice("--fitted-on", CORPORA, "Refit the models on this corpus alone.")
    ] = None,
    captions: Annotated[
        str | None, o.choice("--captions", CAPTIONS, "Score on transcripts made to look like a caption file.")
    ] = None,
    nxt: o.Nxt = None,
    lists: o.Lists = None,
    format: score_output.Format = None,
    output: o.OutputFile = None,
    force: o.Force = False,
) -> None:
    """Score a method on a split, or your own summaries against references."""
    values = dict(locals())
    values["transcript"] = transcript or ("asr" if lists or nbest else "human")
    settings = o.settings_from(values)
    second = _second_system(values)
    if second == (summary or settings):
        raise typer.BadParameter("--against names the same system as the other options")
    if sources and (corpus or split):
        raise typer.BadParameter("name meetings, or give --corpus and --split, but not both")
    if split == GALLEY and corpus == "ami":
        raise typer.BadParameter(f"only ICSI has a {GALLEY} split")
    if captions and any(
        isinstance(system, Path) or (system and system.transcript == "asr")
        for system in (summary, settings, second)
    ):
        raise typer.BadParameter("--captions is for our methods on the human transcript")

    from meetsum_core.evaluation import run
    from meetsum_core.evaluation.cases import Conditions
    from meetsum_core.evaluation.tasks import Request
    from meetsum_tui.cli import batch
    from meetsum_tui.cli.destination import inputs

    request = Request(settings, summary, second, tuple(reference or ()), tuple(keyword_reference or ()))
    conditions = Conditions(nxt, lists, fitted_on, captions)
    names = batch.expand(sources) if sources else []
    score_output.deliver(
        lambda progress: run.evaluate(
            request,
            conditions,
            sources=names,
            corpus=corpus or "icsi",
            split=split,
            tasks=task or (),
            progress=progress,
        ),
        "Evaluation",
        values,
        inputs([*names, summary, against, *request.references, *request.keyword_references, nxt, lists]),
    )


def _second_system(values: Mapping[str, Any]) -> Settings | Path | None:
    against = values["against"]
    if against is None:
        return None
    if against not in METHODS and os.path.exists(against):  # noqa: PTH110
        return Path(against)
    changes = _changes(against)
    implied = {"transcript": "asr"} if "nbest" in changes else {}
    return o.settings_from({**values, **implied, **changes})


def _changes(against: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for part in re.split(r"\s+|,(?=\w+=)", against.strip().lower()):
        name, _, value = (f"method={part}" if part in METHODS else part).partition("=")
        if name not in _VARIABLE or not value or (name == "nbest" and not value.isdecimal()):
            raise typer.BadParameter(
                f"--against {part!r} is no file, no method ({', '.join(METHODS)}) "
                f"and no NAME=VALUE for {', '.join(_VARIABLE)}"
            )
        changes[name] = int(value) if name == "nbest" else value
    return changes
