from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")


class LazySequence(Sequence[Item]):
    """Computes each item when it is first read, and keeps it."""

    def __init__(self, length: int, compute: Callable[[int], Item]) -> None:
        self._places = range(length)
        self._compute = cache(compute)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: int | slice) -> Any:
        chosen = self._places[place]
        return self._compute(chosen) if isinstance(chosen, int) else [self._compute(i) for i in chosen]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)
