"""Fits the models anew, into a folder that the user names."""

from hashlib import sha256

from meetsum_core import export
from meetsum_core.export.json import dump
from meetsum_core.training import run
from meetsum_tui.cli import console
from meetsum_tui.cli.commands import TrainCommand


def train(request: TrainCommand) -> None:
    data = run.TrainingData(
        request.folders or (), request.corpora, request.nxt, request.lists, request.teacher
    )
    parts = data.parts(request.part or ())
    for name in parts:
        export.check_target(request.output / f"{name}.npz", force=request.force, protect=())
    with console.progress() as progress:
        models = run.train(request.output, parts, data, progress)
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
