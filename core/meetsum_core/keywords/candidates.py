"""The terms that each topic says, with the counts that tell how much it is about them."""

from functools import cached_property

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints, sum_by
from meetsum_core.keywords.wording import Wording
from meetsum_core.text.document import Counts


class Candidates:
    """A candidate is a term in a topic, in that order. Topic n runs from edges[n] up to edges[n + 1]."""

    def __init__(self, wording: Wording, edges: Ints, eligible: Bools, classes: Floats) -> None:
        self.wording, self.edges, self.eligible, self.classes = wording, edges, eligible, classes
        self.token_edges: Ints = np.searchsorted(wording.row, edges)
        tokens = np.flatnonzero(eligible)
        keys = self._key(wording.row[tokens], wording.term[tokens])
        order = np.argsort(keys, kind="stable")
        self._keys, starts, self.said = np.unique(keys[order], return_index=True, return_counts=True)
        self._tokens: Ints = tokens[order]  # candidate by candidate, each in spoken order
        self._starts: Ints = starts
        self.topic, self.term = np.divmod(self._keys, max(len(wording.document.terms), 1))
        self.first: Ints = self._tokens[starts]
        self.last: Ints = self._tokens[starts + self.said - 1]

    def __len__(self) -> int:
        return len(self._keys)

    def tokens(self, candidate: int) -> Ints:
        start = self._starts[candidate]
        return self._tokens[start : start + self.said[candidate]]

    def total(self, values: Floats | Bools) -> Floats:
        """For each candidate, the sum of a value that every token has."""
        return sum_by(self._owners, values[self._tokens], len(self))

    def spread(self, values: Floats) -> Floats:
        """For each token, its candidate's value, or zero."""
        of_tokens = np.zeros(len(self.eligible))
        of_tokens[self._tokens] = values[self._owners]
        return of_tokens

    def stretches(self, length: int) -> Ints:
        """In how many stretches of so many tokens each is said."""
        cells = Counts.add_up(self._owners, self._tokens // length, np.ones(len(self._tokens)))
        return np.bincount(cells.row, minlength=len(self))

    @cached_property
    def count(self) -> Floats:
        """Expected over the hypotheses and weighted by confidence, less the mentions that are ruled out."""
        row, term, value = self.wording.document.term_counts
        keys = self._key(row, term)
        kept = np.isin(keys, self._keys)
        expected = sum_by(np.searchsorted(self._keys, keys[kept]), value[kept], len(self))
        everywhere = np.sort(self._key(self.wording.row, self.wording.term))
        said = np.searchsorted(everywhere, self._keys, "right") - np.searchsorted(everywhere, self._keys)
        count: Floats = expected * self.said / said
        return count

    @cached_property
    def meeting_count(self) -> Floats:
        return sum_by(self.term, self.count, len(self.wording.document.terms))[self.term]

    @cached_property
    def topic_size(self) -> Ints:
        return np.diff(self.token_edges)[self.topic]

    @cached_property
    def lift(self) -> Floats:
        """How many times as often the topic says a term as the whole meeting does."""
        return self.count / self.meeting_count * len(self.eligible) / self.topic_size

    @cached_property
    def word(self) -> Ints:
        """The number of the word that the meeting says most for each candidate's term."""
        document = self.wording.document
        counts = np.bincount(self.wording.word[self.eligible], minlength=len(document.words))
        by_term = np.lexsort((-counts, document.term_of))
        return by_term[np.searchsorted(document.term_of[by_term], self.term)]

    @cached_property
    def _owners(self) -> Ints:
        return np.repeat(np.arange(len(self)), self.said)

    def _key(self, row: Ints, term: Ints) -> Ints:
        return (np.searchsorted(self.edges, row, "right") - 1) * len(self.wording.document.terms) + term
