"""The speaker paper's three scales: the meeting, a speaker's utterances, and one turn."""

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide, run_numbers, sum_by


def groups(level: str, speaker: Ints) -> Ints:
    """The number of the group that each utterance is measured against."""
    if level == "mt":
        return np.zeros_like(speaker)
    return speaker if level == "spkr" else run_numbers(speaker)


def over_maximum(values: Floats, group: Ints) -> Floats:
    maxima = np.zeros(group.max(initial=0) + 1)
    np.maximum.at(maxima, group, values)
    return divide(values, maxima[group])


def before_and_after(amounts: Floats, group: Ints) -> tuple[Floats, Floats]:
    """The portion of its group's total that comes before each utterance, and the portion after."""
    totals = sum_by(group, amounts, 0)
    order = np.argsort(group, kind="stable")
    through = np.empty(len(amounts))
    through[order] = np.cumsum(amounts[order])
    through -= (np.cumsum(totals) - totals)[group]
    # Rounding keeps the sums' noise from parting equal scores.
    before, after = (through - amounts).round(6), (totals[group] - through).round(6)
    return divide(before, totals[group]), divide(after, totals[group])
