"""Scores a method, or a user's own output, against references."""

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import typer

from meetsum_core.common.plugins import installed_rankers
from meetsum_core.corpus.labelled_folder import holds_labels
from meetsum_core.evaluation import run
from meetsum_core.evaluation.cases import Conditions
from meetsum_core.evaluation.choices import GALLEY
from meetsum_core.evaluation.labelled import evaluate_labelled
from meetsum_core.evaluation.tasks import Request
from meetsum_core.models import SHIPPED, open_models
from meetsum_core.settings import METHODS, Settings
from meetsum_tui.cli import batch
from meetsum_tui.cli.commands import EvaluateCommand
from meetsum_tui.cli.scores import print_tables

_VARIABLE = ("method", "scores", "norm", "nbest", "transcript", "keywords")


def evaluate(request: EvaluateCommand) -> None:
    settings, summary, second = request.settings(), request.summary, _second_system(request)
    if second == (summary or settings):
        raise typer.BadParameter("--against names the same system as the other options")
    folders = [Path(name) for name in request.sources or () if holds_labels(name)]
    models = open_models(request.models) if request.models else None
    if folders:
        if len(folders) < len(request.sources or ()) or summary or second or request.corpus:
            raise typer.BadParameter("labelled folders are scored alone, by one method")
        scored = partial(evaluate_labelled, folders, request.split, settings, models or SHIPPED)
        print_tables(request, "Evaluation", scored, [request.scores])
        return
    if request.sources and (request.corpus or request.split):
        raise typer.BadParameter("name meetings, or give --corpus and --split, but not both")
    if request.split == GALLEY and request.corpus == "ami":
        raise typer.BadParameter(f"only ICSI has a {GALLEY} split")
    if request.captions and any(
        isinstance(system, Path) or (system and system.transcript == "asr")
        for system in (summary, settings, second)
    ):
        raise typer.BadParameter("--captions is for our methods on the human transcript")
    if request.models and request.fitted_on:
        raise typer.BadParameter("give only one of --models and --fitted-on")
    references, keyword_references = tuple(request.reference or ()), tuple(request.keyword_reference or ())
    names = batch.expand(request.sources or [])
    print_tables(
        request,
        "Evaluation",
        lambda progress: run.evaluate(
            Request(settings, summary, second, references, keyword_references),
            Conditions(request.nxt, request.lists, request.fitted_on, request.captions, models),
            sources=names,
            corpus=request.corpus or "icsi",
            split=request.split,
            tasks=request.task or (),
            progress=progress,
        ),
        [*names, summary, request.scores, request.against, *references, *keyword_references],
    )


def _second_system(request: EvaluateCommand) -> Settings | Path | None:
    if (against := request.against) is None:
        return None
    if against not in METHODS and os.path.exists(against):  # noqa: PTH110
        return Path(against)
    changes = _changes(against)
    implied: dict[str, Any] = {"transcript": "asr"} if "nbest" in changes else {}
    if changes.keys() & {"method", "scores"}:
        implied |= {"method": None, "scores": None}
    return replace(request, **implied | changes).settings()


def _changes(against: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for part in re.split(r"\s+|,(?=\w+=)", against.strip()):
        is_method = "=" not in part and (
            ":" in part or part.lower() in METHODS or part in installed_rankers()
        )
        name, _, value = (f"method={part}" if is_method else part).partition("=")
        name, value = name.lower(), value if name.lower() in ("method", "scores") else value.lower()
        if name not in _VARIABLE or not value or (name == "nbest" and not value.isdecimal()):
            raise typer.BadParameter(
                f"--against {part!r} is no file, no method ({', '.join(METHODS)}) "
                f"and no NAME=VALUE for {', '.join(_VARIABLE)}"
            )
        changes[name] = int(value) if name == "nbest" else value
    return changes
