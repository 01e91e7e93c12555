"""Times whole processes and prints Markdown tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from meetsum_core.corpus import catalog

MEETSUM = ("-m", "meetsum_tui")
# A child's peak memory starts from its parent's, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def process(*arguments: str | Path, runs: int = 3, cached: bool = False, cache: Path | None = None) -> Cost:
    """The least of a few runs of Python with these arguments; by default each has an empty cache."""
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(os.fspath, arguments)]

    def once(cache: str) -> Cost:
        environment = os.environ | {"XDG_CACHE_HOME": cache, "MEETSUM_DATA": str(catalog.data_folder())}
        result = subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
        return Cost(*map(float, result.stdout.split()))

    with TemporaryDirectory() as own:
        return min(once(str(cache or (own if cached else f"{own}/{run}"))) for run in range(runs + cached))


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return min(once() for _ in range(runs))


def corpus_meetings(corpus: str | None, *splits: str) -> list[str]:
    """Only those on disk: a benchmark downloads nothing."""
    wanted = catalog.names(corpus, *splits)
    return [entry.name for entry in catalog.entries() if entry.name in wanted and entry.on_disk]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
