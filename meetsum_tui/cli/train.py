"""Fits the models anew, into a folder that the user names."""

from hashlib import sha256

from meetsum_core.export.json import dump
from meetsum_core.export.saving import check_target
from meetsum_core.training import run
from meetsum_tui.cli import console
from meetsum_tui.cli.commands import TrainCommand


def train(request: TrainCommand) -> None:
    folders = request.folders or ()
    data = run.TrainingData(folders, request.corpora, request.nxt, request.lists, request.teacher)
    parts = data.parts(request.part or ())
    for name in parts:
        check_target(request.output / f"{name}.npz", force=request.force, protect=())
    with console.progress() as progress:
        models = run.train(request.output, parts, data, progress)
    rows, records = [], []
    for name in parts:
        path, meetings = models.path(name), len(models.fitted_on(name))
        checksum = sha256(path.read_bytes()).hexdigest()
        rows.append(f"{name:<12}{meetings:>4} meetings  {path}\n")
        records.append({"part": name, "path": str(path), "meetings": meetings, "sha256": checksum})
    console.emit(dump({"models": records}) if request.format == "json" else "".join(rows), request.format)
