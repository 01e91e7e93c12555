"""The utterances that `best` scores, with what several of its signals need."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, sum_by
from meetsum_core.models import Models
from meetsum_core.text.document import Counts, Document
from meetsum_core.text.vectors import commonness

_LEAST_SUPPORT = 0.3


@dataclass(frozen=True)
class Candidates:
    """The utterances that hold a content word. Each array has a row for each of them.

    Leaving out the backchannels makes a corpus transcript and a caption file look alike.
    """

    document: Document
    models: Models

    def __len__(self) -> int:
        return len(self.indices)

    @cached_property
    def indices(self) -> Ints:
        row, word, _ = self._likely_words
        return np.flatnonzero(np.bincount(row[self.document.is_content[word]]))

    @cached_property
    def words(self) -> Counts:
        return self.narrowed(self._likely_words)

    @cached_property
    def terms(self) -> Counts:
        """How sure it is that an utterance holds a term, however many times."""
        counts = self.document.as_terms(self.words)
        return counts._replace(value=counts.value.clip(max=1))

    @cached_property
    def term_starts(self) -> Ints:
        return np.searchsorted(self.terms.row, np.arange(len(self)))

    @cached_property
    def sizes(self) -> Floats:
        return self.document.expected_sizes[self.indices]

    @cached_property
    def speaker(self) -> Ints:
        return self.document.speaker[self.indices]

    @cached_property
    def word_rarity(self) -> Floats:
        """From near 0 for the commonest words of English to 1 for rare and unknown ones."""
        rarity: Floats = (commonness(self.document, self.models) / 10 - 0.4).clip(0.05) / 0.6
        return rarity

    @cached_property
    def term_rarity(self) -> Floats:
        rarity = np.ones(len(self.document.terms))
        np.minimum.at(rarity, self.document.term_of, self.word_rarity)
        return rarity

    @cached_property
    def _likely_words(self) -> Counts:
        """A word that few hypotheses hold is mostly a rare misreading, which would pass for news."""
        counts = self.document.word_counts
        return counts.where(counts.value >= _LEAST_SUPPORT * counts.value.max(initial=0).clip(max=1))

    def over_words(self, by_word: Floats) -> Floats:
        return sum_by(self.words.row, self.words.value * by_word[self.words.column], len(self))

    def over_terms(self, by_cell: Floats) -> Floats:
        """Adds up a value for each cell of `terms`."""
        return sum_by(self.terms.row, by_cell, len(self))

    def top_term(self, by_cell: Floats) -> Floats:
        return np.maximum.reduceat(by_cell, self.term_starts)

    def narrowed(self, counts: Counts) -> Counts:
        places = np.full(len(self.document), -1)
        places[self.indices] = np.arange(len(self))
        return counts._replace(row=places[counts.row]).where(places[counts.row] >= 0)
