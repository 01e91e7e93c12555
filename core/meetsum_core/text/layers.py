"""Tokenizes a transcript once, an n-best rank at a time, into arrays over one shared vocabulary."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, count
from threading import Lock

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, ranges, sum_by
from meetsum_core.meeting import Hypothesis
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.words import count_words, tokenize

_SILENCE = Hypothesis("")
_LEAST_CONFIDENCE = 0.05  # recognizers report 0 for words that they did not rate


def stem_words(words: Sequence[str]) -> list[str]:
    return ENGLISH.stem(words)


@dataclass(frozen=True, eq=False)
class Layer:
    """The hypothesis of one rank of every utterance."""

    vocabulary: Sequence[str]  # of this layer and those above it
    # An entry for each utterance:
    texts: Sequence[str]
    sizes: Ints
    likelihood: Floats  # the hypothesis's score, 1 without one, and 0 where the list is shorter
    # An entry for each token, in spoken order:
    row: Ints
    word: Ints
    piece: Ints  # the token's place in text.split()
    confidence: Floats


class Layers:
    def __init__(
        self, lists: Sequence[tuple[Hypothesis, ...]], tokenize: Callable[[str], list[str]] = tokenize
    ) -> None:
        self._lists = lists
        self._built: list[Layer] = []
        self._lock = Lock()
        self._word_numbers = numbers = defaultdict[str, int](count().__next__)
        # A piece is a run of text between spaces. Few are distinct, so each is tokenized only once.
        self._words_of = cache(lambda piece: [numbers[word] for word in tokenize(piece)])
        self._size_of = cache(count_words)

    def down_to(self, depth: int) -> tuple[Layer, ...]:
        with self._lock:
            for rank in range(len(self._built), depth):
                self._built.append(self._build([h[rank] if rank < len(h) else _SILENCE for h in self._lists]))
        return tuple(self._built[:depth])

    def _build(self, hypotheses: list[Hypothesis]) -> Layer:
        texts = [hypothesis.text for hypothesis in hypotheses]
        split = [text.split() for text in texts]
        known = defaultdict[str, int](count().__next__)  # numbers each piece as it is first met
        pieces = np.fromiter(map(known.__getitem__, chain.from_iterable(split)), np.intp)
        pieces_in_row = np.fromiter(map(len, split), np.intp)
        row = np.repeat(np.arange(len(texts)), pieces_in_row)
        known_words = list(map(self._words_of, known))
        known_lengths = np.fromiter(map(len, known_words), np.intp)
        known_sizes = np.fromiter(map(self._size_of, known), np.intp)
        lengths = known_lengths[pieces]
        token_places = ranges((np.cumsum(known_lengths) - known_lengths)[pieces], lengths)

        scores = np.array([hypothesis.score for hypothesis in hypotheses], dtype=float)
        scores = np.nan_to_num(scores, nan=1.0).clip(_LEAST_CONFIDENCE, 1)
        confidence = scores[row]
        for hypothesis, end, size in zip(hypotheses, np.cumsum(pieces_in_row), pieces_in_row, strict=True):
            if hypothesis.word_scores and len(hypothesis.word_scores) == size:
                confidence[end - size : end] = hypothesis.word_scores
        return Layer(
            vocabulary=list(self._word_numbers),
            texts=texts,
            sizes=sum_by(row, known_sizes[pieces], len(texts)).astype(np.intp),
            likelihood=scores * [hypothesis is not _SILENCE for hypothesis in hypotheses],
            row=np.repeat(row, lengths),
            word=np.fromiter(chain.from_iterable(known_words), np.intp)[token_places],
            piece=np.repeat(ranges(np.zeros_like(pieces_in_row), pieces_in_row), lengths),
            confidence=np.repeat(confidence.clip(_LEAST_CONFIDENCE, 1), lengths),
        )
