"""The one rule by which a paper's claim reproduces, is contradicted, or cannot be told."""

from collections.abc import Callable
from math import inf

import numpy as np
from scipy.stats import sem, t

from meetsum_core.common.arrays import Bools, Floats


def verdict(claim: str, by_meeting: Floats, low: float = 0, high: float = inf, digits: int = 2) -> str:
    """A claim is that a mean lies between `low` and `high`; by default, that a difference is a gain.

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
