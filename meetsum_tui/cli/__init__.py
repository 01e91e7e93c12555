"""The command line. Each command imports what it needs as it runs, so that --help is instant."""

import gc
import os
import signal
import sys


def main() -> None:
    # The arrays are small: BLAS threads only cost start-up time, and many meetings run as processes.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # imports and readers make many objects and almost no cycles
    # Leaving by an exception lets a write in progress clear up after itself.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        from meetsum_tui.cli.app import run

        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()  # or Python searches everything for cycles once more on its way out
