"""Finds phrases in a run of words, with no expression to compile and no scan for each pattern.

    a b          one word, then the other      (a|b c)     either
    [a|b c]      either, or nothing            !a  !(a|b)  what follows is not this
    .            any word                      ~3          up to three words
    ^  $         the edge of an utterance      *ly         a longer word with that ending
    risks?       its last letter is optional   TASK        a named pattern

A set of places is one integer, with a bit for each word, so that each step tries all places at once.
"""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from meetsum_core.common.arrays import Bools, Ints

EDGE = "^"

Matches = dict[int, int]  # by length in words, the places where a match starts

_SYMBOL = re.compile(r"[][()|!]|[^][()|!\s]+")


class Matcher:
    def __init__(self, numbers: Mapping[str, int], words: Ints, named: Mapping[str, str]) -> None:
        """`words` are the `numbers` of the words in spoken order, with EDGE around each utterance."""
        self._numbers, self._named = numbers, named
        self._words = words.astype(np.min_scalar_type(len(numbers)))
        self._everywhere = (1 << len(words) + 1) - 1
        edges = self._places_of(EDGE)
        self._known: dict[str, Matches] = {
            "^": {1: edges},
            "$": {1: edges},
            ".": {1: self._everywhere ^ edges},
        }

    def find(self, pattern: str) -> Matches:
        if pattern not in self._known:
            self._known[pattern] = self._choice(iter(_SYMBOL.findall(f"{pattern})")))
        return self._known[pattern]

    def as_mask(self, places: int) -> Bools:
        packed = np.frombuffer(places.to_bytes(len(self._words) // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=len(self._words), bitorder="little").view(bool)

    def _choice(self, symbols: Iterator[str]) -> Matches:
        """Reads up to the closing bracket."""
        found: Matches = {}
        phrase: Matches | None = None
        for symbol in symbols:
            if symbol not in "|)]":
                step = self._step(symbol, symbols)
                phrase = step if phrase is None else _joined(phrase, step)
                continue
            for length, places in (phrase or {}).items():
                found[length] = found.get(length, 0) | places
            if symbol != "|":
                break
            phrase = None
        return found

    def _step(self, symbol: str, symbols: Iterator[str]) -> Matches:
        if symbol == "(":
            return self._choice(symbols)
        if symbol == "[":
            return self._choice(symbols) | {0: self._everywhere}
        if symbol == "!":
            return {0: self._everywhere ^ starts(self._step(next(symbols), symbols))}
        if symbol not in self._known:
            if symbol.isupper():
                self._known[symbol] = self.find(self._named[symbol])
            elif symbol[0] == "~":
                self._known[symbol] = self.find("[.]" * int(symbol[1:]))
            else:
                places = self._places_of(symbol)
                self._known[symbol] = {1: places} if places else {}
        return self._known[symbol]

    def _places_of(self, word: str) -> int:
        if word[-1] == "?":
            return self._places_of(word[:-1]) | self._places_of(word[:-2])
        if word[0] == "*":
            ending, shortest = word[1:], len(word) + 2  # "thing" and "need" have no ending
            fits = [len(other) >= shortest and other.endswith(ending) for other in self._numbers]
            mask = np.array(fits).take(self._words)
        elif word in self._numbers:
            mask = self._words == self._numbers[word]
        else:
            return 0
        return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def starts(matches: Matches) -> int:
    anywhere = 0
    for places in matches.values():
        anywhere |= places
    return anywhere


def _joined(first: Matches, second: Matches) -> Matches:
    both: Matches = {}
    for length, places in first.items():
        for more, following in second.items():
            if met := places & following >> length:
                both[length + more] = both.get(length + more, 0) | met
    return both
