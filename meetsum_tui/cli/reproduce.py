"""Reruns the papers' tables and figures."""

from typing import Annotated

import typer

from meetsum_core.evaluation.choices import EXPERIMENTS
from meetsum_tui.cli import options as o
from meetsum_tui.cli import score_output

EXAMPLES = o.examples(
    "reproduce --nxt ICSI_plus_NXT.zip --lists nbest/",
    "reproduce table4",
    "reproduce nbest -o nbest.html",
)


def reproduce(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            autocompletion=lambda: list(EXPERIMENTS),
            help=f"Any of {', '.join(EXPERIMENTS)}, or either half of one: speaker, table4. By default all.",
        ),
    ] = None,
    nxt: o.Nxt = None,
    lists: o.Lists = None,
    format: score_output.Format = None,
    output: o.OutputFile = None,
    force: o.Force = False,
) -> None:
    """Rerun both papers' tables and figures beside the published values."""
    values = dict(locals())
    wanted = {experiment for name in names or ["all"] for experiment in _matching(name)}

    from meetsum_core.evaluation import experiments
    from meetsum_core.evaluation.cases import Conditions

    conditions = Conditions(nxt=nxt, lists=lists)
    chosen = [experiment for experiment in EXPERIMENTS if experiment in wanted]
    score_output.deliver(
        lambda progress: experiments.reproduce(conditions, chosen, progress),
        "The two papers, reproduced",
        values,
        [nxt, lists],
    )


def _matching(name: str) -> list[str]:
    key = "".join(filter(str.isalnum, name.lower()))
    found = [each for each in EXPERIMENTS if key in ("all", each.replace("-", ""), *each.split("-"))]
    if not found:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(EXPERIMENTS)}")
    return found
