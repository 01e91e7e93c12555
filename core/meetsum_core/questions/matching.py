"""Where a meeting says the words of a question, or words that mean nearly the same."""

import re
from itertools import pairwise

import numpy as np

from meetsum_core.arrays import Floats, divide
from meetsum_core.models import Models
from meetsum_core.questions.parsing import is_unspaced
from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.terms import distinct_terms, same_terms
from meetsum_core.text.vectors import word_table, word_vectors

_UNRELATED, _SYNONYM = 0.62, 0.9  # cosines
_LEAST_COVERAGE = 0.25
_LEAST_OF_FEW = 0.5  # "the price of submarines" is not answered by any price
_LEAST_PARAPHRASE = 0.7  # where the meeting has none of the very words: apples are no answer about bananas
_LEAST_PART = 5  # letters, for a word to be looked for inside others


class Matches:
    """Arrays with a column or an entry for each term of the subject."""

    def __init__(self, document: Document, subject: dict[str, float], models: Models) -> None:
        self.words, table = distinct_terms(list(subject)), word_table(models)
        self.asked = np.array([subject[word] for word in self.words])
        self.log_ranks = table.log_ranks(self.words)
        self.vectors = table.vectors(self.words) * document.is_english
        cosines = word_vectors(document, models) @ self.vectors.T * document.is_content[:, None]
        compounds = same_terms(document, [*self.words, *map("".join, pairwise(self.words))])
        same, joined = np.hsplit(compounds, [len(self.words)])
        same[:, 1:] |= joined  # "bunk house" for "bunkhouse"
        same[:, :-1] |= joined
        alike = np.maximum(same, ((cosines - _UNRELATED) / (_SYNONYM - _UNRELATED)).clip(0, 1))
        self.exact, self.loose = _by_utterance(document, same.astype(float)), _by_utterance(document, alike)
        for column, word in enumerate(self.words):
            if not (document.is_english and np.any(same[:, column])):
                written = _written_otherwise(document, word)
                self.exact[written, column] = self.loose[written, column] = 1

    @property
    def was_said(self) -> bool:
        """Whether the meeting holds enough of the subject. Rare words weigh most."""
        weights = self.asked * (self.log_ranks - 4).clip(1) ** 2
        coverage = divide(self.loose.max(axis=0) @ weights, weights.sum())
        least = _LEAST_OF_FEW if len(self.words) <= 2 else _LEAST_COVERAGE
        return bool(coverage >= (least if self.exact.any() else _LEAST_PARAPHRASE))


def _written_otherwise(document: Document, word: str) -> list[int]:
    """The utterances that write an English word as two, or hold another language's inside a longer run."""
    letters = fold(word)
    if len(letters) < _LEAST_PART and not is_unspaced(word):
        return []
    splittable = rf"\b{'[ -]?'.join(map(re.escape, letters))}s?\b"
    pattern = re.compile(splittable if document.is_english and not is_unspaced(word) else re.escape(letters))
    return [index for index, text in enumerate(document.texts) if pattern.search(fold(text))]


def _by_utterance(document: Document, strengths: Floats) -> Floats:
    """From words to utterances: the strength of the best word that any hypothesis holds."""
    matching = np.flatnonzero(strengths.any(axis=1))
    row, word, count = document.word_counts.where(np.isin(document.word_counts.column, matching))
    best = np.zeros((len(document), strengths.shape[1]))
    np.maximum.at(best, row, strengths[word] * (0.6 + 0.4 * count.clip(max=1))[:, None])
    return best
