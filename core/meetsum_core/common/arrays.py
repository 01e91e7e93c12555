"""Array types, and the few array idioms that many modules share."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


def sum_by(group: Ints, values: Floats | Ints | Bools, size: int) -> Floats:
    return np.bincount(group, values, minlength=size).astype(float, copy=False)


def divide(top: Floats | Ints, bottom: Floats | Ints | float) -> Floats:
    """The quotient, and zero wherever the divisor is zero."""
    quotient: Floats = top / np.where(bottom == 0, np.inf, bottom)
    return quotient


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())


def numbered(values: Iterable[Hashable]) -> Ints:
    """Equal values get one number, from 0, in the order in which they first come."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.intp)


def run_numbers(values: Ints) -> Ints:
    """Numbers each run of equal neighbours, from 0."""
    return np.cumsum(np.diff(values, prepend=values[:1]) != 0)


def running_totals(values: Floats | Ints) -> Floats:
    """Row n holds the sum of the first n rows, so the sum of any run is a difference of two."""
    return np.concatenate([np.zeros((1, *values.shape[1:])), np.cumsum(values, axis=0)])


def row_cosines(first: Floats, second: Floats) -> Floats:
    """Row by row, or each row against one vector. Zero where either is all zeros."""
    return divide(np.vecdot(first, second), np.sqrt(np.vecdot(first, first) * np.vecdot(second, second)))


def logistic(log_odds: Floats) -> Floats:
    probability: Floats = 1 / (1 + np.exp(-log_odds.clip(-50, 50)))
    return probability
