"""A meeting with all that the encoder is to learn from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from meetsum_core.meeting import Utterance

Lines = tuple[int, ...]


@dataclass(frozen=True)
class Example:
    """A target is NaN where nothing is known."""

    name: str
    utterances: tuple[Utterance, ...]
    line_targets: NDArray[np.float32]  # lines by LineOutput
    word_targets: NDArray[np.float32]  # the pieces of all texts by WordOutput
    items: tuple[Lines, ...] = ()
    withdrawals: tuple[tuple[Lines, int], ...] = ()  # an item's lines, and the one that takes it back
    queries: tuple[tuple[str, Lines], ...] = ()  # a question, title or written item, and the lines for it
    weight: float = 1.0  # how often it is read, against other meetings of its length
    taught: NDArray[np.float32] | None = None  # a larger model's chances, as line_targets
