"""Tokenizes a transcript once, an n-best rank at a time, into arrays over one shared vocabulary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from threading import Lock

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, ranges, sum_by
from meetsum_core.meeting import Hypothesis
from meetsum_core.text.words import count_words, tokenize

_SILENCE = Hypothesis("")
_LEAST_CONFIDENCE = 0.05  # recognizers report 0 for words that they did not rate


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
        self._tokenize = tokenize
        self._built: list[Layer] = []
        self._lock = Lock()
        self._word_numbers: dict[str, int] = {}
        # A piece is a run of text between spaces. Few are distinct, so each is tokenized only once.
        self._piece_numbers: dict[str, int] = {}
        self._piece_words: list[int] = []
        self._piece_lengths: list[int] = []
        self._piece_sizes: list[int] = []

    def down_to(self, depth: int) -> tuple[Layer, ...]:
        with self._lock:
            for rank in range(len(self._built), depth):
                self._built.append(self._build([h[rank] if rank < len(h) else _SILENCE for h in self._lists]))
        return tuple(self._built[:depth])

    def _build(self, hypotheses: list[Hypothesis]) -> Layer:
        texts = [hypothesis.text for hypothesis in hypotheses]
        split = [text.split() for text in texts]
        pieces = self._number(list(chain.from_iterable(split)))
        pieces_in_row = np.array([len(row) for row in split], dtype=np.intp)
        row = np.repeat(np.arange(len(texts)), pieces_in_row)
        known_lengths = np.array(self._piece_lengths, dtype=np.intp)
        lengths = known_lengths[pieces]
        token_places = ranges((np.cumsum(known_lengths) - known_lengths)[pieces], lengths)

        scores = np.array([hypothesis.score for hypothesis in hypotheses], dtype=float)
        scores = np.nan_to_num(scores, nan=1.0).clip(_LEAST_CONFIDENCE, 1)
        confidence = scores[row]
        for hypothesis, end, count in zip(hypotheses, np.cumsum(pieces_in_row), pieces_in_row, strict=True):
            if hypothesis.word_scores and len(hypothesis.word_scores) == count:
                confidence[end - count : end] = hypothesis.word_scores
        return Layer(
            vocabulary=list(self._word_numbers),
            texts=texts,
            sizes=sum_by(row, np.array(self._piece_sizes)[pieces], len(texts)).astype(np.intp),
            likelihood=scores * [hypothesis is not _SILENCE for hypothesis in hypotheses],
            row=np.repeat(row, lengths),
            word=np.array(self._piece_words, dtype=np.intp)[token_places],
            piece=np.repeat(ranges(np.zeros_like(pieces_in_row), pieces_in_row), lengths),
            confidence=np.repeat(confidence.clip(_LEAST_CONFIDENCE, 1), lengths),
        )

    def _number(self, pieces: list[str]) -> Ints:
        words, numbers = self._word_numbers, self._piece_numbers
        for piece in dict.fromkeys(pieces):
            if piece not in numbers:
                numbers[piece] = len(numbers)
                tokens = self._tokenize(piece)
                self._piece_words += [words.setdefault(token, len(words)) for token in tokens]
                self._piece_lengths.append(len(tokens))
                self._piece_sizes.append(count_words(piece))
        return np.fromiter(map(numbers.__getitem__, pieces), dtype=np.intp, count=len(pieces))
