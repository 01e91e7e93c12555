"""How far a mean over meetings can be trusted."""

from collections.abc import Callable, Sequence
from math import inf

import numpy as np
from scipy.stats import sem, t, ttest_rel

from meetsum_core.common.arrays import Bools, Floats

_RESAMPLES = 10_000


def bootstrap_interval(values: Sequence[float], weights: Sequence[float]) -> tuple[float, float] | None:
    """The seeded 95% percentile interval of a weighted mean. None for a single meeting."""
    if len(values) < 2:
        return None
    draws = np.random.default_rng(0).integers(len(values), size=(_RESAMPLES, len(values)))
    means = np.average(np.array(values)[draws], weights=np.array(weights)[draws], axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def paired_p(first: Sequence[float], second: Sequence[float]) -> float | None:
    """The two-sided p-value of a paired t-test. None for a single pair."""
    differences = np.subtract(first, second)
    if len(differences) < 2:
        return None
    if np.allclose(differences, differences[0]):  # no variance, so t is undefined
        return float(np.isclose(differences[0], 0))
    return float(ttest_rel(first, second).pvalue)


def verdict(claim: str, by_meeting: Floats, low: float = 0, high: float = inf, digits: int = 2) -> str:
    """A paper's claim is that a mean lies between `low` and `high`; by default, that a difference is a gain.

    It reproduces if the mean's 95% t-interval lies inside that range, and is contradicted if wholly outside.
    """
    count, mean = len(by_meeting), by_meeting.mean()
    reach = t.ppf(0.975, count - 1) * sem(by_meeting) if count > 1 else inf
    if low < mean - reach and mean + reach < high:
        outcome = "Reproduces"
    else:
        outcome = "Contradicted" if mean + reach <= low or mean - reach >= high else "Cannot be told"
    shown = (f"{value:.{digits}f}" for value in (mean, mean - reach, mean + reach))
    return "{}: {} ({}, 95% interval {} to {}, {} meetings).".format(outcome, claim, *shown, count)


def jackknifed(statistic: Callable[[Bools], float], meetings: int) -> Floats:
    """Each meeting's part in a statistic that pools some of them, for `verdict`: Tukey's pseudo-values."""
    without: Floats = np.array([statistic(kept) for kept in ~np.eye(meetings, dtype=bool)])
    return meetings * statistic(np.ones(meetings, dtype=bool)) - (meetings - 1) * without
