"""The n-best paper's rankers: maximum marginal relevance over hypotheses, or over pooled utterances."""

from collections.abc import Iterator
from threading import Lock

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide, ranges, sum_by
from meetsum_core.models import Models
from meetsum_core.results import Reason
from meetsum_core.settings import Settings
from meetsum_core.summarize.features import cosines
from meetsum_core.summarize.ranking import Ranking
from meetsum_core.text.document import Counts, Document
from meetsum_core.text.lexicon import Lexicon

PART = "mmr"


def rank(document: Document, lexicon: Lexicon, settings: Settings, models: Models) -> Ranking:
    """Over all words: the paper keeps to content words only for its keywords."""
    if (relevance_weight := settings.relevance_weight) is None:
        relevance_weight = float(models.weights(PART)[0])
    if settings.method == "mmr-pooled":
        depth, (row, word, value) = 1, document.word_counts
    else:
        depth, (row, word, value) = len(document.layers), _words_by_hypothesis(document)
    counts = Counts.add_up(row, document.term_of[word], value)
    idf = lexicon.idf(document, settings.idf)
    if not document.is_english:  # the IDF is English, and would take its function words for rare ones
        idf[document.term_of[~document.is_content]] = 0
    vectors = counts._replace(value=counts.value * idf[counts.column])
    first = vectors.where(vectors.row % depth == 0)
    relevance = cosines(vectors, sum_by(first.column, first.value, len(idf)), len(document) * depth)
    order = _GreedyOrder(vectors, relevance.reshape(-1, depth), relevance_weight, len(idf))

    def reasons(index: int) -> list[Reason]:
        return [
            Reason("likeness to the meeting", relevance_weight * (order.best[index] - order.best.mean())),
            Reason("likeness to lines ranked above", -float(order.penalties[index])),
        ]

    return Ranking(order.best, order, reasons)


def _words_by_hypothesis(document: Document) -> tuple[Ints, Ints, Floats]:
    """Each token's row, `utterance * depth + rank`, its word and its confidence."""
    layers = document.layers
    word = np.concatenate([layer.word for layer in layers])
    row = np.concatenate([layer.row * len(layers) + rank for rank, layer in enumerate(layers)])
    return row, word, np.concatenate([layer.confidence for layer in layers])


class _GreedyOrder:
    """Picks only as far as it is read, and remembers, so that a larger budget resumes the search."""

    def __init__(self, vectors: Counts, relevance: Floats, weight: float, terms: int) -> None:
        self.best: Floats = relevance.max(axis=1)
        self.penalties = np.zeros(len(relevance))  # of the utterances that are picked so far
        self._depth = relevance.shape[1]
        self._weight = weight
        by_relevance = np.argsort(-self.best, kind="stable")
        half = (len(by_relevance) + 1) // 2
        self._preselected = np.sort(by_relevance[:half])
        self._rest = [(index, int(relevance[index].argmax())) for index in by_relevance[half:].tolist()]

        rows = ranges(self._preselected * self._depth, np.full(half, self._depth))
        kept = vectors.where(np.isin(vectors.row, rows))
        self._vectors = kept._replace(row=np.searchsorted(rows, kept.row))
        self._row_starts = np.searchsorted(self._vectors.row, np.arange(len(rows) + 1))
        lengths = np.sqrt(sum_by(self._vectors.row, kept.value**2, len(rows)))
        by_term = np.argsort(kept.column, kind="stable")
        self._postings = self._vectors.row[by_term]
        self._posting_weights = divide(kept.value[by_term], lengths[self._postings])
        self._term_starts = np.searchsorted(kept.column[by_term], np.arange(terms + 1))

        self._gain = weight * relevance.ravel()[rows]
        self._summary = np.zeros(terms)
        self._overlap = np.zeros(len(rows))  # each unit candidate's product with the summary
        self._picks: list[tuple[int, int]] = []
        self._lock = Lock()

    def __iter__(self) -> Iterator[tuple[int, int]]:
        for place in range(len(self._preselected)):
            with self._lock:
                if place == len(self._picks):
                    self._pick()
            yield self._picks[place]
        yield from self._rest

    def _pick(self) -> None:
        scale = (1 - self._weight) / (np.linalg.norm(self._summary) or 1.0)
        row = int((self._gain - scale * self._overlap).argmax())
        place, hypothesis = divmod(row, self._depth)
        index = int(self._preselected[place])
        self._picks.append((index, hypothesis))
        self.penalties[index] = scale * self._overlap[row]
        self._gain[place * self._depth : (place + 1) * self._depth] = -np.inf
        cells = slice(self._row_starts[row], self._row_starts[row + 1])
        for term, value in zip(self._vectors.column[cells], self._vectors.value[cells], strict=True):
            postings = slice(self._term_starts[term], self._term_starts[term + 1])
            self._overlap[self._postings[postings]] += value * self._posting_weights[postings]
            self._summary[term] += value
