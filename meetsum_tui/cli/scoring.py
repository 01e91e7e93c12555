"""Scores a method or a user's own output against references, and reruns the papers' tables."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import typer

from meetsum_core.common.plugins import installed_rankers
from meetsum_core.corpus.labels import holds_labels
from meetsum_core.evaluation import GALLEY, run
from meetsum_core.evaluation.cases import Conditions
from meetsum_core.evaluation.labelled import evaluate_labelled
from meetsum_core.evaluation.tasks import Request, method_name
from meetsum_core.experiments import EXPERIMENTS
from meetsum_core.experiments import run as experiments
from meetsum_core.models import SHIPPED, open_models
from meetsum_core.settings import METHODS, Settings
from meetsum_core.training.held_out import models_for
from meetsum_tui.cli import batch
from meetsum_tui.cli.commands import EvaluateCommand, ReproduceCommand
from meetsum_tui.cli.tables import print_tables

_VARIABLE: dict[str, Callable[[str], object]] = {"method": str, "scores": str, "nbest": int, "lambda": float}
_VARIABLE |= dict.fromkeys(("norm", "transcript", "keywords", "idf"), str.lower)


def evaluate(command: EvaluateCommand) -> None:
    request = Request(
        settings=command.settings(),
        summaries=command.summary,
        keywords=command.own_keywords,
        topics=command.own_topics,
        against=_second_system(command),
        references=tuple(command.reference or ()),
        keyword_references=tuple(command.keyword_reference or ()),
        topic_references=tuple(command.topic_reference or ()),
        cuts_files=bool(command.ratio or command.words or command.lines),
        stemmed=command.stem,
        mapped=command.mapped,
    )
    files = [request.summaries, request.keywords, request.topics, *request.references]
    files += [*request.keyword_references, *request.topic_references]
    folders = [Path(name) for name in command.sources or () if holds_labels(name)]
    models = open_models(command.models) if command.models else None
    if folders:
        if len(folders) < len(command.sources or ()) or any(files) or request.against or command.corpus:
            raise typer.BadParameter("labelled folders are scored alone, by one method")
        scored = partial(evaluate_labelled, folders, command.split, request.settings, models or SHIPPED)
        print_tables(command, "Evaluation", scored, [command.scores])
        return
    tasks = command.task or run.implied_tasks(request)
    _refuse_conflicts(command, request, tasks)
    names = batch.expand(command.sources or [])
    conditions = Conditions(
        models_for, command.nxt, command.lists, command.fitted_on, command.captions, command.pauses, models
    )
    scored = partial(run.evaluate, request, conditions, tasks, names, command.corpus or "icsi", command.split)
    print_tables(command, "Evaluation", scored, [*names, *files, command.scores, command.against])


def reproduce(command: ReproduceCommand) -> None:
    wanted = {experiment for name in command.names or ["all"] for experiment in _matching(name)}
    chosen = [experiment for experiment in EXPERIMENTS if experiment in wanted]
    conditions = Conditions(models_for, nxt=command.nxt, lists=command.lists)
    print_tables(command, "The two papers, reproduced", partial(experiments.reproduce, conditions, chosen))


def _matching(name: str) -> list[str]:
    key = "".join(filter(str.isalnum, name.lower()))
    if found := [each for each in EXPERIMENTS if key in ("all", each.replace("-", ""), *each.split("-"))]:
        return found
    raise typer.BadParameter(f"{name!r} is not one of {', '.join(EXPERIMENTS)}")


def _refuse_conflicts(command: EvaluateCommand, request: Request, tasks: Sequence[str]) -> None:
    first = method_name(request.systems[0])
    if request.against and all(len(run.TASKS[task].compared(request)) < 2 for task in tasks):
        raise typer.BadParameter(f"--against names the same system: it changes nothing in {first}")
    if command.sources and (command.corpus or command.split):
        raise typer.BadParameter("name meetings, or give --corpus and --split, but not both")
    if command.split == GALLEY and command.corpus == "ami":
        raise typer.BadParameter(f"only ICSI has a {GALLEY} split")
    if (command.captions or command.pauses) and request.ours != request.systems:
        raise typer.BadParameter("--captions and --pauses are for methods, not for files of summaries")
    if command.captions and (command.pauses or any(ours.transcript == "asr" for ours in request.ours)):
        raise typer.BadParameter("--captions is for the human transcript, without --pauses")
    if command.models and command.fitted_on:
        raise typer.BadParameter("give only one of --models and --fitted-on")


def _second_system(request: EvaluateCommand) -> Settings | Path | None:
    if (against := request.against) is None:
        return None
    if against not in METHODS and os.path.exists(against):  # noqa: PTH110
        return Path(against)
    given = dict(map(_named_value, re.split(r"\s+|,(?=\w+=)", against.strip())))
    if given.keys() & {"method", "scores"}:
        scores = Path(given["scores"]) if "scores" in given else None
        request = replace(request, method=given.get("method"), scores=scores)
    if "nbest" in given:
        request = replace(request, nbest=int(given["nbest"]), transcript="asr")
    return replace(
        request,
        norm=given.get("norm", request.norm),
        transcript=given.get("transcript", request.transcript),
        keywords=given.get("keywords", request.keywords),
        relevance_weight=float(given["lambda"]) if "lambda" in given else request.relevance_weight,
        idf=given.get("idf", request.idf),
    ).settings()


def _named_value(part: str) -> tuple[str, str]:
    is_method = "=" not in part and (":" in part or part.lower() in METHODS or part in installed_rankers())
    name, _, value = (f"method={part}" if is_method else part).partition("=")
    with suppress(KeyError, ValueError):
        if value:
            return name.lower(), str(_VARIABLE[name.lower()](value))
    raise typer.BadParameter(
        f"--against {part!r} is no file, no method ({', '.join(METHODS)}) "
        f"and no NAME=VALUE for {', '.join(_VARIABLE)}"
    )
