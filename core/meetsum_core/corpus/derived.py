"""Alternatives for a bare 1-best, made from a table of the recognizers' usual confusions."""

from collections import defaultdict
from itertools import combinations

from meetsum_core.meeting import MADE_DEPTH, Hypothesis
from meetsum_core.models import Arrays, unpack_words

PART = "confusions"
_PAIRED = 6  # only the likeliest few repairs are tried two at a time


class Confusions:
    def __init__(self, arrays: Arrays) -> None:
        # What was said, with its odds against the recognized word being right. "" is a word not said.
        self._repairs: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
        table = unpack_words(arrays["heard"]), arrays["odds"].tolist(), unpack_words(arrays["said"])
        for heard, odds, said in zip(*table, strict=True):
            self._repairs[heard].append((odds, said))

    def expand(self, best: str) -> tuple[Hypothesis, ...]:
        """The 1-best, then its likeliest variants with one or two words repaired."""
        words = best.split()
        repairs = [
            (odds, place, said)
            for place, word in enumerate(words)
            for odds, said in self._repairs.get(word.lower(), ())
        ]
        repairs = sorted(repairs, reverse=True)[:MADE_DEPTH]
        edits = [(odds, [(place, said)]) for odds, place, said in repairs]
        edits += [
            (a[0] * b[0], [a[1:], b[1:]]) for a, b in combinations(repairs[:_PAIRED], 2) if a[1] != b[1]
        ]
        texts = [best]
        for _, changes in sorted(edits, reverse=True)[: MADE_DEPTH + 2]:
            variant = words.copy()
            for place, said in changes:
                variant[place] = said
            texts.append(" ".join(filter(None, variant)))
        return tuple(map(Hypothesis, filter(None, dict.fromkeys(texts))))[:MADE_DEPTH]
