"""Precision, recall and F from counts."""

from collections.abc import Set
from typing import NamedTuple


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
