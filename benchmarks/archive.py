"""The archive's commands, on an index filled with copies of a few encoded meetings."""

import datetime
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import structs

from benchmarks.inputs import Shape, write
from benchmarks.measuring import MEETSUM, print_table, process
from meetsum_core.archive.keeping import consult
from meetsum_core.ingest.folders import meetings_under
from meetsum_core.store.index import IndexEntry
from meetsum_tui.archive import needs_of, read_source
from meetsum_tui.request import OpenRequest

_SIZES = (500, 5000)
_COMMANDS = (
    ("search", "spare compressor"),
    ("actions",),
    ("actions", "--format", "json"),
    ("decisions", "--about", "compressor"),
    ("ask", "What did we decide about the compressor?"),
)


def run(scratch: Path) -> None:
    folder, cache = scratch / "archive", scratch / "archive-cache"
    os.environ["XDG_CACHE_HOME"] = str(cache)
    needs = needs_of(OpenRequest(""), with_models=True)
    originals = [write(scratch, "vtt", Shape(speakers=speakers)) for speakers in (4, 5, 6)]
    entries = [read_source(OpenRequest(""), needs, str(path)) for path in originals]

    def copies(sources: Sequence[str]) -> Iterator[tuple[str, IndexEntry]]:
        for source in sources:
            entry = entries[(number := int(Path(source).stem)) % len(entries)]
            assert isinstance(entry, IndexEntry)
            date = datetime.date(2010, 1, 1) + datetime.timedelta(number)
            yield (
                source,
                structs.replace(entry, card=structs.replace(entry.card, name=f"{number}.vtt", date=date)),
            )

    columns = []
    for size in _SIZES:
        for number in range(size):
            if not (path := folder / str(number // 50) / f"{number}.vtt").exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.symlink_to(originals[number % len(originals)])
        consult(list(meetings_under(str(folder))), needs, copies, lambda archive: None)
        costs = (process(*MEETSUM, *command, folder, cache=cache) for command in _COMMANDS)
        megabytes = sum(path.stat().st_size for path in cache.rglob("*.sqlite*")) / 2**20
        columns.append(
            [*(f"{cost.seconds:.2f} ({cost.megabytes:.0f})" for cost in costs), f"{megabytes:.0f}"]
        )
    names = [*(f"`{' '.join(command)}`" for command in _COMMANDS), "The index, MB"]
    header = "Copies of three synthetic one-hour meetings, seconds (peak MB)", *map(str, _SIZES)
    print_table(header, zip(names, *columns, strict=True))
