"""Shows and downloads the corpus files."""

from collections.abc import Sequence
from dataclasses import asdict

from meetsum_core.corpus import catalog
from meetsum_core.corpus.catalog import CorpusEntry
from meetsum_core.corpus.download import ensure_meetings
from meetsum_core.errors import InputError, nearest_names
from meetsum_core.export.json import dump
from meetsum_tui.cli import console
from meetsum_tui.cli.commands import DataOptions, FetchCommand


def list_or_fetch(request: DataOptions) -> None:
    entries, folder = _chosen(request.names, request.split), catalog.data_folder()
    if isinstance(request, FetchCommand):
        with console.progress() as progress:
            ensure_meetings(entries, progress)
    if request.format == "json":
        console.emit(dump({"folder": str(folder), "meetings": list(map(_fields, entries))}), "json")
    elif isinstance(request, FetchCommand):
        which = f"{entries[0].name} is" if len(entries) == 1 else f"{len(entries)} meetings are"
        console.emit(f"{which} in {folder}\n")
    else:
        rows = [f"{e.name:<9}{e.corpus:<8}{e.split:<9}{'yes' if e.on_disk else 'no'}\n" for e in entries]
        console.emit(f"{'meeting':<9}{'corpus':<8}{'split':<9}on disk\n" + "".join(rows))
        console.notice(f"{sum(e.on_disk for e in entries)} of {len(entries)} are in {folder}")


def _chosen(names: Sequence[str] | None, split: str | None) -> list[CorpusEntry]:
    known = {name.lower(): name for name in (*catalog.CORPORA, *(entry.name for entry in catalog.entries()))}
    wanted = [name.lower() for name in names or catalog.CORPORA]
    for name in wanted:
        if name not in known:
            nearest = ", ".join(nearest_names(name, known.values()))
            hint = f"nearest: {nearest}" if nearest else "see `meetsum-tui data list`"
            raise InputError(f"no corpus or corpus meeting is named {name!r}; {hint}")
    named = (entry for entry in catalog.entries() if entry.name.lower() in wanted or entry.corpus in wanted)
    return [entry for entry in named if split in (None, entry.split)]


def _fields(entry: CorpusEntry) -> dict[str, object]:
    return asdict(entry) | {"on_disk": entry.on_disk, "files": list(map(asdict, catalog.files_of(entry)))}
