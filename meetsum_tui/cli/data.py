"""Shows and downloads the corpus files."""

from collections.abc import Sequence
from dataclasses import asdict
from difflib import get_close_matches

from meetsum_core.corpus import catalog
from meetsum_core.corpus.catalog import CorpusEntry
from meetsum_core.corpus.download import ensure_meetings
from meetsum_core.errors import InputError
from meetsum_core.export.json import dump
from meetsum_tui.cli import console
from meetsum_tui.cli.commands import DataOptions


def show(request: DataOptions) -> None:
    entries = _chosen(request.names, request.split)
    if request.format == "json":
        _print_json(entries)
        return
    rows = [f"{'meeting':<9}{'corpus':<8}{'split':<9}on disk"]
    rows += [f"{e.name:<9}{e.corpus:<8}{e.split:<9}{'yes' if e.on_disk else 'no'}" for e in entries]
    console.emit("\n".join(rows) + "\n")
    console.notice(f"{sum(e.on_disk for e in entries)} of {len(entries)} are in {catalog.data_folder()}")


def fetch(request: DataOptions) -> None:
    entries = _chosen(request.names, request.split)
    with console.progress() as progress:
        ensure_meetings(entries, progress)
    if request.format == "json":
        _print_json(entries)
    else:
        which = f"{entries[0].name} is" if len(entries) == 1 else f"{len(entries)} meetings are"
        console.emit(f"{which} in {catalog.data_folder()}\n")


def _chosen(names: Sequence[str] | None, split: str | None) -> list[CorpusEntry]:
    known = {name.lower(): name for name in (*catalog.CORPORA, *(entry.name for entry in catalog.entries()))}
    wanted = [name.lower() for name in names or catalog.CORPORA]
    for name in wanted:
        if name not in known:
            nearest = ", ".join(known[match] for match in get_close_matches(name, known, n=4))
            hint = f"nearest: {nearest}" if nearest else "see `meetsum-tui data list`"
            raise InputError(f"no corpus or corpus meeting is named {name!r}; {hint}")
    named = (entry for entry in catalog.entries() if entry.name.lower() in wanted or entry.corpus in wanted)
    return [entry for entry in named if split in (None, entry.split)]


def _print_json(entries: Sequence[CorpusEntry]) -> None:
    meetings = [
        asdict(entry)
        | {"on_disk": entry.on_disk, "files": [asdict(file) for file in catalog.files_of(entry)]}
        for entry in entries
    ]
    console.emit(dump({"folder": str(catalog.data_folder()), "meetings": meetings}), "json")
