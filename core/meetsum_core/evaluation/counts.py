"""What every score counts: words, and the matches between what was offered and what was wanted."""

from collections.abc import Iterable, Set
from typing import NamedTuple

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.meeting import Meeting
from meetsum_core.text.words import count_words


class PRF(NamedTuple):
    """Each from 0 to 1, and 0 where there is nothing to divide by."""

    precision: float
    recall: float
    f: float

    @classmethod
    def from_counts(cls, matches: int, offered: int, wanted: int) -> "PRF":
        if not matches:
            return cls(0.0, 0.0, 0.0)
        return cls(matches / offered, matches / wanted, 2 * matches / (offered + wanted))

    @classmethod
    def from_sets(cls, offered: Set[object], wanted: Set[object]) -> "PRF":
        return cls.from_counts(len(offered & wanted), len(offered), len(wanted))


def word_sizes(texts: Iterable[str]) -> Ints:
    """A hyphen parts words, as in the ICSI transcripts that the published figures count."""
    return np.array([count_words(text.replace("-", " ")) for text in texts], dtype=np.intp)


def utterance_sizes(meeting: Meeting) -> Ints:
    return word_sizes(utterance.text for utterance in meeting.utterances)
