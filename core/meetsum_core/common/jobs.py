"""Slow work reports its progress, and is cancelled by an exception from that report."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # what is being done, how much is done, of how much
