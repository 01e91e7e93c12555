from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide
from meetsum_core.results import Reason
from meetsum_core.text.document import Document


@dataclass(frozen=True)
class Ranking:
    """What a ranker makes of a document, whatever size of summary is wanted."""

    scores: Floats  # one an utterance
    # Utterance and hypothesis positions, best first. Iterable many times; may leave utterances out.
    order: Iterable[tuple[int, int]]
    reasons: Callable[[int], Iterable[Reason]] = lambda index: ()


def best_first(scores: Floats, among: Ints | None = None) -> list[tuple[int, int]]:
    """An order of 1-best hypotheses by score. Ties go to the earlier utterance."""
    among = np.arange(len(scores)) if among is None else among
    return [(index, 0) for index in among[np.argsort(-scores[among], kind="stable")].tolist()]


def last_resort(document: Document) -> Floats:
    """Scores for the utterances that a ranker filters out: under all others, and the longest first."""
    return divide(document.sizes, 1e12)
