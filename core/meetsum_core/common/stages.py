"""Remembers an analysis's results, for as many inputs as fit in a bounded amount of memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")
_UTTERANCES_KEPT = 40_000  # every depth of a two-hour meeting, or both sides of a ten-hour one


class Stages:
    def __init__(self, utterances: int) -> None:
        self._room = max(2, _UTTERANCES_KEPT // max(utterances, 1))
        self._by_input: OrderedDict[Hashable, dict[Hashable, Any]] = OrderedDict()

    def get(self, source: Hashable, stage: Hashable, compute: Callable[[], Result]) -> Result:
        """All stages of the input that was used longest ago are forgotten together."""
        results = self._by_input.setdefault(source, {})
        self._by_input.move_to_end(source)
        if len(self._by_input) > self._room:
            self._by_input.popitem(last=False)
        if stage not in results:
            results[stage] = compute()
        result: Result = results[stage]
        return result
