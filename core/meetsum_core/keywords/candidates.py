"""The terms that each topic says, and the tokens that say them."""

from collections.abc import Sequence

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints, sum_by
from meetsum_core.keywords.exclusions import StopPhrases, eligible
from meetsum_core.keywords.word_classes import ADJECTIVE, NOUN, token_classes
from meetsum_core.keywords.wording import Wording
from meetsum_core.meeting import Chapter
from meetsum_core.models import Models
from meetsum_core.text.document import Counts, Document


class Candidates:
    """A candidate is a term in a topic, in that order. Topic n runs from edges[n] up to edges[n + 1]."""

    def __init__(
        self, document: Document, chapters: Sequence[Chapter], stops: StopPhrases, models: Models
    ) -> None:
        self.document = document
        self.edges = np.array([*(chapter.first for chapter in chapters), len(document)])
        # An entry for each token:
        self.wording = wording = Wording(document)
        self.eligible, self.classes = eligible(wording, stops), token_classes(wording, models)
        self.is_noun: Bools = self.eligible & (self.classes[:, NOUN] > 0.4)
        self.may_modify: Bools = self.eligible & (self.classes[:, NOUN] + self.classes[:, ADJECTIVE] > 0.4)
        everywhere = self._key(wording.row, wording.term)
        # The eligible tokens, candidate by candidate, each in spoken order:
        tokens = np.flatnonzero(self.eligible)
        self._tokens: Ints = tokens[np.argsort(everywhere[tokens], kind="stable")]
        keys, self.said = np.unique(everywhere[tokens], return_counts=True)
        self._starts = np.cumsum(self.said) - self.said
        self._owners = np.repeat(np.arange(len(keys)), self.said)
        self.topic, self.term = np.divmod(keys, max(len(document.terms), 1))
        self.first: Ints = self._tokens[self._starts]

        def add_up(of: Ints, values: Floats) -> Floats:
            kept = np.isin(of, keys)
            return sum_by(np.searchsorted(keys, of[kept]), values[kept], len(keys))

        # Expected over the hypotheses and weighted by confidence, less the mentions that are ruled out.
        row, term, value = document.term_counts
        expected, mentions = add_up(self._key(row, term), value), add_up(everywhere, np.ones(len(everywhere)))
        self.count: Floats = expected * self.said / mentions

    def __len__(self) -> int:
        return len(self.said)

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

    def _key(self, row: Ints, term: Ints) -> Ints:
        return (np.searchsorted(self.edges, row, "right") - 1) * len(self.document.terms) + term
