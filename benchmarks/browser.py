"""The browser's launch against an empty Textual app, and the work that each key takes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.inputs import Shape, write
from benchmarks.measuring import MEETSUM, corpus_meetings, print_table
from benchmarks.terminal import Terminal

_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Summary 1/")
Empty().run()
"""
_PAINTED = "Summary 1/"
_KEYS: dict[str, Sequence[str]] = {
    "scroll": "j" * 60 + "k" * 20,
    "page": ["\x1b[6~"] * 15 + ["\x1b[5~"] * 5,
    "ratio": "+" * 10 + "-" * 15 + "+" * 5,
    "levels": "112233121323" * 2,
    "depth": ">" * 11 + "<" * 11,
    "method": "m" * 20,
}


def run(scratch: Path) -> None:
    main = "Bmr019" if "Bmr019" in corpus_meetings("icsi", "test") else "orchard-planning"
    sources = {main: main} | {
        f"{minutes} synthetic minutes, .{form}": str(write(scratch, form, Shape(minutes)))
        for minutes in (5, 60, 600)
        for form in ("da", "vtt", "json")
    }
    header = ("Launch to a painted summary", "Seconds", "Times an empty app", "Peak MB", "Scroll p95, ms")
    print_table(header, ((name, *_launch(source)) for name, source in sources.items()))
    print_table((f"Work for a key, {main} side by side", "Median, ms", "p95, ms"), _keys(main))


def _launch(source: str) -> tuple[str, ...]:
    def once(*arguments: str) -> float:
        with Terminal(*arguments) as terminal:
            return terminal.seconds_until(_PAINTED)

    empty, ours = np.min(
        [(once("-c", _EMPTY_APP), once(*MEETSUM, "meeting", source)) for _ in range(4)], axis=0
    )
    with Terminal(*MEETSUM, "meeting", source) as terminal:
        terminal.seconds_until(_PAINTED)
        terminal.settle()
        scroll = np.percentile([terminal.work_for(key) for key in _KEYS["scroll"]], 95)
        return f"{ours:.2f}", f"{ours / empty:.1f}", f"{terminal.peak_megabytes:.0f}", f"{scroll:.0f}"


def _keys(source: str) -> Iterator[tuple[str, str, str]]:
    with Terminal(*MEETSUM, "meeting", source) as terminal:
        terminal.seconds_until(_PAINTED)
        terminal.work_for("v")
        for name, keys in _KEYS.items():
            terminal.settle()
            median, p95 = np.percentile([terminal.work_for(key) for key in keys], (50, 95))
            yield name, f"{median:.0f}", f"{p95:.0f}"
        backlog = []
        for key in "j+m":
            terminal.settle()
            terminal.hold(key)
            backlog.append(terminal.work_for(""))
        yield (
            "left after releasing a held key",
            f"{np.median(backlog):.0f}",
            f"{np.percentile(backlog, 95):.0f}",
        )
