"""The stretches of a meeting that could answer a question."""

from functools import cached_property

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide, row_cosines, running_totals, sum_by
from meetsum_core.models import Models
from meetsum_core.text.document import Document
from meetsum_core.text.vectors import commonness, word_vectors

BLOCK = 40  # words
_LENGTHS = (3, 6, 11, 20, 36, 64)  # blocks
_VOICES = 10


class Passages:
    """Overlapping runs of blocks, each from `first` up to but not including `end`."""

    def __init__(self, document: Document, models: Models) -> None:
        self.document, self._models = document, models
        self.block = ((np.cumsum(document.sizes) - document.sizes / 2) // BLOCK).astype(np.intp)
        self.blocks = int(self.block[-1]) + 1
        starts = [np.arange(0, max(1, self.blocks - size // 2), max(1, size // 8)) for size in _LENGTHS]
        self.first = np.concatenate(starts)
        self.length = np.repeat(_LENGTHS, list(map(len, starts)))  # before the meeting's end cuts it short
        self.end = (self.first + self.length).clip(max=self.blocks)
        self.sizes = self.inside(document.sizes)

    def between(self, values: Floats | Ints, first: Ints | int, end: Ints | int) -> Floats:
        """Sums the utterances' rows over runs of blocks."""
        totals = running_totals(values)
        totals = totals[np.searchsorted(self.block, np.arange(self.blocks + 1))]
        sums: Floats = totals.take(end, axis=0, mode="clip") - totals.take(first, axis=0, mode="clip")
        return sums

    def inside(self, values: Floats | Ints) -> Floats:
        return self.between(values, self.first, self.end)

    def covering(self, chances: Floats) -> Floats:
        """For each utterance, the sum over the passages that hold it."""
        steps = sum_by(self.first, chances, self.blocks + 1) - sum_by(self.end, chances, self.blocks + 1)
        return np.cumsum(steps)[self.block]

    @cached_property
    def shape(self) -> list[Floats]:
        """Columns on how much each passage stands apart from the talk around, whatever the question."""
        document, first, end = self.document, self.first, self.end
        changes = np.diff(document.speaker, prepend=0) != 0
        turns = divide(changes * self.blocks, changes.sum())
        busiest = np.argsort(-np.bincount(document.speaker, document.sizes), kind="stable")[:_VOICES]
        voices = (document.speaker[:, None] == busiest) * document.sizes[:, None]
        likenesses = self._likeness(voices, 3), self._likeness(self.meanings[0], 4)
        return [
            self.between(turns, first - 1, first),
            self.between(turns, first, first + 2),
            self.between(turns, end - 1, end + 1),
            self.inside(turns) / (end - first),
            self.inside(voices).max(axis=1) / (self.sizes + 1),
            *(likeness[edge] for likeness in likenesses for edge in (first, end)),
        ]

    def _likeness(self, rows: Floats | Ints, reach: int) -> Floats:
        """At each edge of a block: the cosine of what comes before and after, less its usual value."""
        edges = np.arange(self.blocks + 1)
        before, after = self.between(rows, edges - reach, edges), self.between(rows, edges, edges + reach)
        cosines = row_cosines(before, after)
        return np.where(before.any(axis=1) & after.any(axis=1), cosines - cosines.mean(), 0)

    @cached_property
    def meanings(self) -> tuple[Floats, Floats]:
        """Each utterance's sum of word vectors, less the meeting's average, and the weight of its words."""
        document, (row, word, count) = self.document, self.document.word_counts
        weight = count * (document.is_content * (commonness(document, self._models) - 5).clip(0))[word]
        axes = word_vectors(document, self._models).T * document.is_english
        sums = np.column_stack([sum_by(row, weight * axis[word], len(document)) for axis in axes])
        weights = sum_by(row, weight, len(document))
        return sums - np.outer(weights, divide(sums.sum(axis=0), weights.sum())), weights
