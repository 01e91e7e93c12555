"""The command line: options -> one typed request -> the library."""

import os
import signal
import sys

from meetsum_tui.cli.app import run


def main() -> None:
    # The arrays are small: BLAS threads only cost start-up time, and many meetings run as processes.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    # Leaving by an exception lets a write in progress clear up after itself.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
