"""Shows and downloads the corpus files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from meetsum_core.errors import InputError
from meetsum_tui.cli import console
from meetsum_tui.cli import options as o

if TYPE_CHECKING:
    from meetsum_core.corpus.catalog import Entry

app = typer.Typer(
    help="Show and download the ICSI and AMI meetings.",
    no_args_is_help=True,
    rich_markup_mode=None,
    epilog=o.examples("data list icsi --split test", "data fetch Bmr013 ES2004a", "data fetch ami"),
)
Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME]...", autocompletion=o.complete_source, help="Meetings, icsi or ami; all by default."
    ),
]
Split = Annotated[
    str | None, o.choice("--split", ("train", "dev", "test", "reserve", "unused"), "Only this split.")
]


@app.command("list", epilog=o.examples("data list", "data list Bmr013 --format json"))
def list_meetings(names: Names = None, split: Split = None, format: o.TextOrJson = "text") -> None:
    """Show the meetings, and which of them are on disk."""
    from meetsum_core.corpus import catalog

    entries = _chosen(names, split)
    if format == "json":
        _print_json(entries)
        return
    rows = [f"{'meeting':<9}{'corpus':<8}{'split':<9}on disk"]
    rows += [f"{e.name:<9}{e.corpus:<8}{e.split:<9}{'yes' if e.on_disk else 'no'}" for e in entries]
    console.emit("\n".join(rows) + "\n")
    console.notice(f"{sum(e.on_disk for e in entries)} of {len(entries)} are in {catalog.data_folder()}")


@app.command(epilog=o.examples("data fetch Bmr013", "data fetch icsi --split test"))
def fetch(names: Names = None, split: Split = None, format: o.TextOrJson = "text") -> None:
    """Download meetings, so that they open offline."""
    from meetsum_core.corpus import catalog
    from meetsum_core.corpus.download import ensure_meetings

    entries = _chosen(names, split)
    with console.progress() as progress:
        ensure_meetings(entries, progress)
    if format == "json":
        _print_json(entries)
    else:
        which = f"{entries[0].name} is" if len(entries) == 1 else f"{len(entries)} meetings are"
        console.emit(f"{which} in {catalog.data_folder()}\n")


def _chosen(names: Sequence[str] | None, split: str | None) -> list[Entry]:
    from difflib import get_close_matches

    from meetsum_core.corpus import catalog

    known = {name.lower(): name for name in (*catalog.CORPORA, *(entry.name for entry in catalog.entries()))}
    wanted = [name.lower() for name in names or catalog.CORPORA]
    for name in wanted:
        if name not in known:
            nearest = ", ".join(known[match] for match in get_close_matches(name, known, n=4))
            hint = f"nearest: {nearest}" if nearest else "see `meetsum-tui data list`"
            raise InputError(f"no corpus or corpus meeting is named {name!r}; {hint}")
    named = (entry for entry in catalog.entries() if entry.name.lower() in wanted or entry.corpus in wanted)
    return [entry for entry in named if split in (None, entry.split)]


def _print_json(entries: Sequence[Entry]) -> None:
    from dataclasses import asdict

    from meetsum_core.corpus import catalog

    meetings = [
        asdict(entry)
        | {"on_disk": entry.on_disk, "files": [asdict(file) for file in catalog.files_of(entry)]}
        for entry in entries
    ]
    console.emit_json({"folder": str(catalog.data_folder()), "meetings": meetings})
