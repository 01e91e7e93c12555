"""Rebuilds the models from the corpora."""

from pathlib import Path
from typing import Annotated

import typer

from meetsum_core import export
from meetsum_tui.cli import console
from meetsum_tui.cli import options as o

EXAMPLES = o.examples("train", "train --part maxent --output models/")


def train(
    part: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this part; repeatable.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Write here, and leave the installed models."),
    ] = None,
    nxt: o.Nxt = None,
    lists: o.Lists = None,
    force: o.Force = False,
    format: o.TextOrJson = "text",
) -> None:
    """Rebuild the shipped models from the corpora."""
    from hashlib import sha256

    from meetsum_core import training
    from meetsum_core.models import SHIPPED, Models

    if unknown := set(part or ()) - set(training.PARTS):
        raise typer.BadParameter(f"--part {min(unknown)!r} is not one of {', '.join(training.PARTS)}")
    parts = [name for name in training.PARTS if not part or name in part]
    for name in () if nxt else training.NXT_PARTS:
        if part and name in part:
            raise typer.BadParameter(f"--part {name} needs --nxt: its labels are in the NXT files")
        if name in parts:
            parts.remove(name)
            console.notice(f"The {name} model is left as shipped; give --nxt to rebuild it.")
    for name in parts if output else ():
        export.check_target(Models(output or SHIPPED.folder).path(name), force=force, protect=())
    with console.progress() as progress:
        models = training.train(output or SHIPPED.folder, parts, progress, nxt, lists)
    written = [
        {
            "part": name,
            "path": str(models.path(name)),
            "meetings": len(models.fitted_on(name)),
            "sha256": sha256(models.path(name).read_bytes()).hexdigest(),
        }
        for name in parts
    ]
    if format == "json":
        console.emit_json({"models": written})
    else:
        console.emit(
            "".join(f"{row['part']:<12}{row['meetings']:>4} meetings  {row['path']}\n" for row in written)
        )
