"""How far a mean over meetings can be trusted."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import ttest_rel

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
