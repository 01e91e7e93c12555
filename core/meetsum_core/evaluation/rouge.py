"""ROUGE-N and ROUGE-L (Lin 2004), lower-cased, with matches pooled over the references."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import LCSseq

from meetsum_core.common.arrays import Ints
from meetsum_core.evaluation.counts import PRF
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.words import tokenize


class Rouge:
    """Counts the references once. A summary is then scored as word numbers, from `encode`."""

    def __init__(self, references: Sequence[str], *, stemmed: bool = False) -> None:
        self._tokenize = (lambda text: ENGLISH.stem(tokenize(text))) if stemmed else tokenize
        tokenized = [self._tokenize(reference) for reference in references]
        words = dict.fromkeys(word for tokens in tokenized for word in tokens)
        self._numbers = {word: number for number, word in enumerate(words, 1)}
        self._references = [self._number(tokens) for tokens in tokenized]
        self._encoded = lru_cache(4096)(lambda line: self._number(self._tokenize(line)))  # lines recur
        self._known: dict[int, Ints] = {}
        self._wanted: dict[int, Ints] = {}

    def encode(self, lines: Iterable[str]) -> Ints:
        """The words of some lines, end to end. One that no reference holds is 0."""
        return np.concatenate([self._encoded(""), *map(self._encoded, lines)])

    def rouge_n(self, summary: Ints, n: int) -> PRF:
        if n not in self._wanted:
            self._wanted[n] = np.array([self._counts(reference, n) for reference in self._references])
        wanted, offered = self._wanted[n], self._counts(summary, n)
        matches = np.minimum(wanted, offered).sum()
        return PRF.from_counts(int(matches), int(offered.sum()) * len(wanted), int(wanted.sum()))

    def rouge_l(self, summary: Ints) -> PRF:
        """By the longest common subsequence of the whole texts."""
        matches = sum(LCSseq.similarity(summary.tolist(), other.tolist()) for other in self._references)
        return PRF.from_counts(matches, len(summary) * len(self._references), sum(map(len, self._references)))

    def _number(self, tokens: list[str]) -> Ints:
        return np.array([self._numbers.get(token, 0) for token in tokens], dtype=np.intp)

    def _counts(self, words: Ints, n: int) -> Ints:
        grams = self._ngrams(words, n)
        return np.bincount(grams, minlength=len(self._known[n]) if n > 1 else len(self._numbers) + 1)

    def _ngrams(self, words: Ints, n: int) -> Ints:
        """Each n-gram's number among those of the references, or 0."""
        if n == 1:
            return words
        if n not in self._known:
            self._known[n] = np.unique(np.concatenate([[-1], *(self._codes(r, n) for r in self._references)]))
        known, codes = self._known[n], self._codes(words, n)
        places = np.searchsorted(known, codes, side="right") - 1
        return np.where(known[places] == codes, places, 0)

    def _codes(self, words: Ints, n: int) -> Ints:
        return self._ngrams(words, n - 1)[:-1] * (len(self._numbers) + 1) + words[n - 1 :]


def rouge_n(summary: str, references: Sequence[str], n: int) -> PRF:
    rouge = Rouge(references)
    return rouge.rouge_n(rouge.encode([summary]), n)
