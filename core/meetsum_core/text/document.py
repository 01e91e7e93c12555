"""One side of a meeting as flat arrays: the form in which every ranker reads it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints, divide, numbered, sum_by
from meetsum_core.meeting import Utterance
from meetsum_core.text.language import ENGLISH, Language, detect_language
from meetsum_core.text.layers import Layer

_SECONDS_A_WORD = 0.33


class Counts(NamedTuple):
    """A sparse matrix of utterances by words or terms, ordered by row, with no cell twice."""

    row: Ints
    column: Ints
    value: Floats

    @classmethod
    def add_up(cls, row: Ints, column: Ints, value: Floats) -> "Counts":
        width = column.max(initial=0) + 1
        cells, cell_of = np.unique(row * width + column, return_inverse=True)
        return cls(cells // width, cells % width, sum_by(cell_of, value, len(cells)))

    def where(self, keep: Bools) -> "Counts":
        return Counts(self.row[keep], self.column[keep], self.value[keep])


@dataclass(frozen=True, eq=False)
class Document:
    """The words of a transcript down to some n-best depth. A term is a word's stem."""

    utterances: Sequence[Utterance]  # for speakers and times; the text is in the layers
    layers: Sequence[Layer]  # the 1-best of every utterance, then the second best, and so on
    is_asr: bool

    def __len__(self) -> int:
        return len(self.utterances)

    @property
    def texts(self) -> Sequence[str]:
        return self.layers[0].texts

    @property
    def sizes(self) -> Ints:
        """The number of words in each 1-best."""
        return self.layers[0].sizes

    @property
    def words(self) -> Sequence[str]:
        """The vocabulary, which word numbers index."""
        return self.layers[-1].vocabulary

    @property
    def said(self) -> list[Utterance]:
        """The utterances, with the words of this side's 1-best."""
        return [replace(said, text=text) for said, text in zip(self.utterances, self.texts, strict=True)]

    @cached_property
    def _languages(self) -> tuple[Language, Bools]:
        best = self.layers[0]
        is_function = np.array([ENGLISH.is_function_word(word) for word in best.vocabulary], dtype=bool)
        return detect_language(best.texts, is_function[best.word], best.row)

    @property
    def language(self) -> Language:
        return self._languages[0]

    @property
    def english_lines(self) -> Bools:
        """For each utterance. Judged by passage, so that a short line follows its neighbours."""
        return self._languages[1]

    @property
    def is_english(self) -> bool:
        return self.language.code == "en"

    @cached_property
    def _stems(self) -> tuple[list[str], Ints]:
        stems = self.language.stem(self.words)
        return list(dict.fromkeys(stems)), numbered(stems)

    @property
    def terms(self) -> list[str]:
        return self._stems[0]

    @property
    def term_of(self) -> Ints:
        """Each word's term number."""
        return self._stems[1]

    @cached_property
    def is_content(self) -> Bools:
        """For each word: neither a function word nor a stray Latin letter."""
        is_function = self.language.is_function_word
        return np.array([not is_function(w) and (len(w) > 1 or w > "z") for w in self.words], dtype=bool)

    @cached_property
    def shares(self) -> Floats:
        """Layers by utterances: each hypothesis's weight, falling linearly with rank and adding up to 1."""
        decay = np.arange(len(self.layers), 0, -1)[:, None]
        weights = decay * np.array([layer.likelihood for layer in self.layers])
        return divide(weights, weights.sum(axis=0))

    @cached_property
    def expected_sizes(self) -> Floats:
        sizes: Floats = (self.shares * [layer.sizes for layer in self.layers]).sum(axis=0)
        return sizes

    @cached_property
    def word_counts(self) -> Counts:
        """Expected counts over the hypotheses, weighted by the recognizer's confidence."""
        rows, words = [layer.row for layer in self.layers], [layer.word for layer in self.layers]
        weights = [s[layer.row] * layer.confidence for s, layer in zip(self.shares, self.layers, strict=True)]
        return Counts.add_up(np.concatenate(rows), np.concatenate(words), np.concatenate(weights))

    @cached_property
    def term_counts(self) -> Counts:
        """Expected counts of the content words' terms."""
        row, word, value = self.word_counts.where(self.is_content[self.word_counts.column])
        return Counts.add_up(row, self.term_of[word], value)

    @cached_property
    def speaker(self) -> Ints:
        """Each utterance's speaker number. Utterances without a speaker share one."""
        return numbered(u.speaker for u in self.utterances)

    @cached_property
    def seconds(self) -> Floats:
        """How long each utterance takes; estimated from its words where the file gives no end."""
        start, end = np.array([[u.start for u in self.utterances], [u.end for u in self.utterances]], float)
        return np.where(end > start, end - start, self.sizes * _SECONDS_A_WORD)

    @cached_property
    def starts(self) -> Floats:
        """When each utterance starts; estimated from the words unless the file times every one."""
        given = np.array([u.start for u in self.utterances], float)
        one_clock = len({u.recording for u in self.utterances}) == 1 and not np.isnan(given).any()
        return given if one_clock else np.cumsum(self.seconds) - self.seconds
