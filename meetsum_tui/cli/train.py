"""Fits the models anew, into a folder that the user names."""

from hashlib import sha256

import typer

from meetsum_core import export, training
from meetsum_core.export.json import dump
from meetsum_tui.cli import console
from meetsum_tui.cli.commands import TrainCommand


def train(request: TrainCommand) -> None:
    part, nxt = request.part, request.nxt
    if unknown := set(part or ()) - set(training.PARTS):
        raise typer.BadParameter(f"--part {min(unknown)!r} is not one of {', '.join(training.PARTS)}")
    parts = [name for name in training.PARTS if not part or name in part]
    for name in () if nxt else training.NXT_PARTS:
        if part and name in part:
            raise typer.BadParameter(f"--part {name} needs --nxt: its labels are in the NXT files")
        if name in parts:
            parts.remove(name)
            console.notice(f"The {name} model is left as shipped; give --nxt to rebuild it.")
    for name in parts:
        export.check_target(request.output / f"{name}.npz", force=request.force, protect=())
    with console.progress() as progress:
        models = training.train(request.output, parts, progress, nxt, request.lists)
    written = [
        {
            "part": name,
            "path": str(models.path(name)),
            "meetings": len(models.fitted_on(name)),
            "sha256": sha256(models.path(name).read_bytes()).hexdigest(),
        }
        for name in parts
    ]
    if request.format == "json":
        console.emit(dump({"models": written}), "json")
    else:
        console.emit(
            "".join(f"{row['part']:<12}{row['meetings']:>4} meetings  {row['path']}\n" for row in written)
        )
