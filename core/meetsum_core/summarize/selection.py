"""Fills a budget from a ranking."""

from collections.abc import Iterable
from functools import lru_cache

from meetsum_core.settings import Size
from meetsum_core.text.document import Document
from meetsum_core.text.words import tokenize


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
