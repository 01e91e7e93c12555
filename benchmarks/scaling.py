"""Every command at three sizes, and what ten times the input costs."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.inputs import FORMS, Shape, write
from benchmarks.measuring import MEETSUM, print_table, process, seconds
from meetsum_core.analysis import Analysis
from meetsum_core.settings import METHODS
from meetsum_core.sources import open_source

_LENGTHS = {"5 minutes": 5, "1 hour": 60, "10 hours": 600}
_KINDS = {"da": "corpus form", "vtt": "captions", "json": "20-best JSON"}
_COMMANDS = (  # and whether the encoding is in the cache
    ("minutes", False),
    ("minutes", True),
    ("summarize --about compressor", True),
    ("summarize --method maxent", False),
    ("transcript", False),
)
_TENFOLD = {
    "length": (Shape(), Shape(600)),
    "speakers": (Shape(speakers=50), Shape(speakers=500)),
    "hypotheses": (Shape(hypotheses=2), Shape()),
    "one endless turn": (Shape(speakers=1), Shape(600, speakers=1)),
    "one endless line": (Shape(one_line=True), replace(Shape(600), one_line=True)),
}


def sizes(scratch: Path) -> None:
    print_table(("Synthetic meetings, seconds (peak MB)", *_LENGTHS), _by_size(scratch))


def growth(scratch: Path) -> None:
    print_table(("Ten times the", "Most time", "Most memory"), _by_dimension(scratch))


def _by_size(scratch: Path) -> Iterator[tuple[str, ...]]:
    for form, kind in _KINDS.items():
        paths = [write(scratch, form, Shape(minutes)) for minutes in _LENGTHS.values()]
        for command, cached in _COMMANDS:
            costs = (process(*MEETSUM, *command.split(), path, runs=1, cached=cached) for path in paths)
            yield (
                f"`{command}`, {kind}" + ", cached" * cached,
                *(f"{cost.seconds:.2f} ({cost.megabytes:.0f})" for cost in costs),
            )
        yield f"Library summary, {kind}, cached", *(f"{_library_call(path):.3f}" for path in paths)


def _library_call(path: Path) -> float:
    return seconds(lambda: Analysis(open_source(path).meeting).view().summary, runs=2)


def _by_dimension(scratch: Path) -> Iterator[tuple[str, str, str]]:
    """The worst over the minutes, every reader, and the papers' methods at full depth."""
    cases = [("vtt", "minutes"), *((form, "transcript") for form in FORMS)]
    cases += [("json", f"summarize --method {method} --nbest 20") for method in METHODS if method != "best"]
    for dimension, shapes in _TENFOLD.items():
        times, memories = [], []
        for form, command in cases:
            small, large = (
                process(*MEETSUM, *command.split(), write(scratch, form, s), runs=1) for s in shapes
            )
            times.append((large.seconds / small.seconds, f"`{command}`, .{form}"))
            memories.append((large.megabytes / small.megabytes, f"`{command}`, .{form}"))
        yield dimension, "{:.1f}x ({})".format(*max(times)), "{:.1f}x ({})".format(*max(memories))
