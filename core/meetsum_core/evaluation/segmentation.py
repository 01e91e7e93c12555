"""Pk (Beeferman et al. 1999) and WindowDiff (Pevzner and Hearst 2002), over words. Lower is better.

A segmentation is the positions of the utterances that open a topic; `sizes` gives each utterance's words.
"""

from collections.abc import Iterable

import numpy as np

from meetsum_core.common.arrays import Ints


def pk(reference: Iterable[int], found: Iterable[int], sizes: Ints) -> float:
    """How often the two disagree on whether a window's ends lie in one topic."""
    wanted, given = _boundaries_in_windows(reference, found, sizes)
    return float(np.mean((wanted > 0) != (given > 0))) if len(wanted) else 0.0


def window_diff(reference: Iterable[int], found: Iterable[int], sizes: Ints) -> float:
    """How often the two disagree on the number of boundaries in a window."""
    wanted, given = _boundaries_in_windows(reference, found, sizes)
    return float(np.mean(wanted != given)) if len(wanted) else 0.0


def _boundaries_in_windows(reference: Iterable[int], found: Iterable[int], sizes: Ints) -> tuple[Ints, Ints]:
    wanted, given = _topic_of_words(reference, sizes), _topic_of_words(found, sizes)
    window = max(round(len(wanted) / (wanted.max(initial=0) + 1) / 2), 2)  # half the mean reference topic
    return wanted[window:] - wanted[:-window], given[window:] - given[:-window]


def _topic_of_words(firsts: Iterable[int], sizes: Ints) -> Ints:
    words_before = np.cumsum(sizes) - sizes
    opens = np.zeros(sizes.sum() + 1, dtype=np.intp)
    opens[words_before[list(firsts)]] = 1
    opens[0] = 0
    return np.cumsum(opens[:-1])
