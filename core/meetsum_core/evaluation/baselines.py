"""Summaries that need no model, to read a score against."""

from collections.abc import Iterator

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.settings import Size


def fill(order: Ints, sizes: Ints, size: Size) -> list[int]:
    """The start of an order that reaches a budget. The last utterance may overshoot it."""
    order = order[sizes[order] > 0]
    budget = size.amount * sizes.sum() if size.unit == "ratio" else size.amount
    count = int(budget) if size.unit == "lines" else np.searchsorted(np.cumsum(sizes[order]), budget) + 1
    chosen: list[int] = order[:count].tolist()
    return chosen


def longest_first(sizes: Ints) -> Ints:
    return np.argsort(-sizes, kind="stable")


def shuffles(tickets: Ints, draws: int) -> Iterator[Ints]:
    """Seeded orders of the utterances that have tickets, each placed where its first ticket is drawn.

    A ticket for each reference that holds an utterance gives the paper's oracle.
    """
    generator, pool = np.random.default_rng(0), np.repeat(np.arange(len(tickets)), tickets)
    for _ in range(draws):
        drawn = generator.permutation(pool)
        yield drawn[np.sort(np.unique(drawn, return_index=True)[1])]
