"""Reruns the papers' tables and figures."""

from functools import partial

import typer

from meetsum_core.evaluation.cases import Conditions
from meetsum_core.experiments import EXPERIMENTS, run
from meetsum_core.training.held_out import models_for
from meetsum_tui.cli.commands import ReproduceCommand
from meetsum_tui.cli.scores import print_tables


def reproduce(request: ReproduceCommand) -> None:
    wanted = {experiment for name in request.names or ["all"] for experiment in _matching(name)}
    chosen = [experiment for experiment in EXPERIMENTS if experiment in wanted]
    conditions = Conditions(models_for, nxt=request.nxt, lists=request.lists)
    print_tables(request, "The two papers, reproduced", partial(run.reproduce, conditions, chosen))


def _matching(name: str) -> list[str]:
    key = "".join(filter(str.isalnum, name.lower()))
    found = [each for each in EXPERIMENTS if key in ("all", each.replace("-", ""), *each.split("-"))]
    if not found:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(EXPERIMENTS)}")
    return found
