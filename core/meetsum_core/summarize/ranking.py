"""A ranker's result, and the summary that fills a budget from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide
from meetsum_core.common.reprs import short_repr
from meetsum_core.meeting import Utterance
from meetsum_core.results import Reason
from meetsum_core.settings import Size
from meetsum_core.text.document import Document
from meetsum_core.text.words import tokenize


@dataclass(frozen=True)
class Ranking:
    """What a ranker makes of a document, whatever size of summary is wanted."""

    scores: Floats  # one an utterance
    # Utterance and hypothesis positions, best first. Iterable many times; may leave utterances out.
    order: Iterable[tuple[int, int]]
    reasons: Callable[[int], Iterable[Reason]] = lambda index: ()

    __repr__ = short_repr

    @cached_property
    def weights(self) -> Floats:
        """The scores between 0 and 1, for mixing with other evidence. A user's own may have any scale."""
        low, high = self.scores.min(initial=0), self.scores.max(initial=1)
        weights: Floats = (self.scores - low) / (high - low)
        return weights


Scores = Ranking | Iterable[float] | Mapping[str, float]


def as_ranking(scores: Scores, utterances: Sequence[Utterance]) -> Ranking:
    """From one score an utterance, or from scores by id, where the others are never chosen."""
    if isinstance(scores, Ranking):
        return scores
    among = None
    if isinstance(scores, Mapping):
        if unknown := scores.keys() - {utterance.id for utterance in utterances}:
            raise ValueError(f"no utterance has the id {unknown.pop()!r}")
        among = np.flatnonzero([utterance.id in scores for utterance in utterances])
        lowest = min([0.0, *scores.values()])
        scores = [scores.get(utterance.id, lowest) for utterance in utterances]
    values = np.array(list(scores) if isinstance(scores, Iterable) else [], dtype=float)
    if values.shape != (len(utterances),) or not np.isfinite(values).all():
        raise ValueError(f"it must return one finite number for each of the {len(utterances)} utterances")
    return Ranking(values, best_first(values, among))


def best_first(scores: Floats, among: Ints | None = None) -> list[tuple[int, int]]:
    """An order of 1-best hypotheses by score. Ties go to the earlier utterance."""
    among = np.arange(len(scores)) if among is None else among
    return [(index, 0) for index in among[np.argsort(-scores[among], kind="stable")].tolist()]


def last_resort(document: Document) -> Floats:
    """Scores for the utterances that a ranker filters out: under all others, and the longest first."""
    return divide(document.sizes, 1e12)


def select(document: Document, order: Iterable[tuple[int, int]], size: Size) -> dict[int, int]:
    """Each chosen utterance with its hypothesis, in rank order. The last may overshoot the budget."""
    left = size.amount * document.sizes.sum() if size.unit == "ratio" else size.amount
    chosen: dict[int, int] = {}
    said: set[tuple[str, ...]] = set()
    for index, hypothesis in order:
        layer = document.layers[hypothesis]
        words = _words(layer.texts[index])
        if not words or words in said:
            continue
        said.add(words)
        chosen[index] = hypothesis
        left -= 1 if size.unit == "lines" else layer.sizes[index]
        if left <= 0:
            break
    return chosen


@lru_cache(maxsize=4096)  # each change of ratio reads the same lines again
def _words(text: str) -> tuple[str, ...]:
    return tuple(tokenize(text))
