"""Looking at a value among those of the utterances around it."""

import numpy as np

from meetsum_core.common.arrays import Floats, divide, window_sum


def shifted(values: Floats, by: int) -> Floats:
    """The value `by` places on, and the nearest one past either end."""
    return values.take(np.arange(len(values)) + by, mode="clip")


def window_mean(values: Floats, first: int, last: int) -> Floats:
    return divide(window_sum(values, first, last), window_sum(np.ones(len(values)), first, last))


def percentile(values: Floats) -> Floats:
    # Rounded, so that values equal but for the order of their sums tie on every machine.
    values = values.round(9)
    return np.searchsorted(np.sort(values), values) / len(values)


def overall(values: Floats) -> Floats:
    """The meeting's mean for every row: it tells the network what kind of transcript this is."""
    return np.full(len(values), values.mean())
