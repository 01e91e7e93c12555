"""Where a meeting says the words of a question, or words that mean nearly the same."""

import re
from itertools import pairwise

import numpy as np

from meetsum_core.arrays import Floats, divide
from meetsum_core.minutes.vocabulary import MONTH, WEEKDAY
from meetsum_core.models import Models
from meetsum_core.questions.parsing import is_unspaced
from meetsum_core.text.claims import is_number
from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.stretches import Stretches
from meetsum_core.text.terms import acronyms, distinct_terms, same_terms
from meetsum_core.text.vectors import word_table, word_vectors

_UNRELATED, _SYNONYM = 0.62, 0.9  # cosines
# By the subject's number of words: any price does not answer "the price of submarines", but a long question
# has many words that nobody said.
_SUBJECT_LENGTHS, _LEAST_COVERAGE = (2, 3, 5, 6), (0.5, 0.4, 0.4, 0.3)
_LEAST_ABROAD = 0.25  # in other languages, words that only ask stay in the subject
_TOGETHER = 100  # words
_LEAST_PARAPHRASE = 0.7  # where the meeting has none of the very words: apples are no answer about bananas
_LEAST_PART = 5  # letters, for a word to be looked for inside others
# People discuss these sides of a subject without naming them.
_ASPECTS = word_set("""
    advantage advantages disadvantage disadvantages merits demerits pros cons benefits drawbacks options
    alternatives reason reasons details aspects characteristics doubts progress solution solutions
""")


class Matches:
    """Arrays with a column or an entry for each term of the subject."""

    def __init__(self, document: Document, subject: dict[str, float], models: Models) -> None:
        self._document = document
        self.words, table = distinct_terms(list(subject)), word_table(models)
        self.asked = np.array([subject[word] for word in self.words])
        self.log_ranks = table.log_ranks(self.words)
        self.vectors = table.vectors(self.words) * document.is_english
        cosines = word_vectors(document, models) @ self.vectors.T * document.is_content[:, None]
        compounds = same_terms(document, [*self.words, *map("".join, pairwise(self.words))])
        same, joined = np.hsplit(compounds, [len(self.words)])
        same[:, 1:] |= joined  # "bunk house" for "bunkhouse"
        same[:, :-1] |= joined
        cosines[:, list(map(_is_one_of_a_series, self.words))] = 0
        alike = np.maximum(same, ((cosines - _UNRELATED) / (_SYNONYM - _UNRELATED)).clip(0, 1))
        self.exact, self.loose = _by_utterance(document, same.astype(float)), _by_utterance(document, alike)
        for column, word in enumerate(self.words):
            if document.is_english and word in FUNCTION_WORDS:
                said = [word in acronyms(text) for text in document.texts]
                self.exact[:, column] = self.loose[:, column] = said
            elif not (document.is_english and np.any(same[:, column])):
                written = _written_otherwise(document, word)
                self.exact[written, column] = self.loose[written, column] = 1

    @property
    def was_said(self) -> bool:
        """Whether the meeting holds enough of the subject in one place. Rare words weigh most."""
        weights = self.asked * (self.log_ranks - 4).clip(1) ** 2
        if not _ASPECTS.issuperset(self.words):
            weights *= [word not in _ASPECTS for word in self.words]
        # A word that recurs counts no more than its best match.
        near = Stretches(self._document).total(self.loose, -_TOGETHER, _TOGETHER)
        coverage = divide(np.minimum(near, self.loose.max(axis=0)) @ weights, weights.sum()).max()
        least = float(np.interp(len(self.words), _SUBJECT_LENGTHS, _LEAST_COVERAGE))
        if len(self.words) > 2 and not self._document.is_english:
            least = _LEAST_ABROAD
        return bool(coverage >= (least if self.exact.any() else _LEAST_PARAPHRASE))


def _is_one_of_a_series(word: str) -> bool:
    """Monday lies next to Saturday in meaning, and is no answer about it."""
    return is_number(word) or bool(re.fullmatch(f"(?:{WEEKDAY}|{MONTH})s?", word))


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
