"""How much of an answer lies where annotators found the answer."""

from collections.abc import Iterable, Sequence

from meetsum_core.annotations import Span
from meetsum_core.common.arrays import Ints

ANSWER_WORDS = 200


def share_in_spans(chosen: Iterable[int], spans: Sequence[Span], sizes: Ints) -> float:
    """The chosen utterances' words inside the spans, over 200 or the number returned if that is more."""
    indices = list(chosen)
    inside = [index for index in indices if any(first <= index <= last for first, last in spans)]
    return float(sizes[inside].sum() / max(sizes[indices].sum(), ANSWER_WORDS))
