"""Where a meeting says the words of a question, or words that mean nearly the same."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, divide, sum_by
from meetsum_core.minutes.vocabulary import MONTH, WEEKDAY
from meetsum_core.models import Models
from meetsum_core.questions.parsing import ASKER_WEIGHT, is_unspaced
from meetsum_core.text.claims import is_number
from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.stretches import Stretches
from meetsum_core.text.terms import acronyms, distinct_terms, same_terms
from meetsum_core.text.vectors import WordTable, commonness, word_table, word_vectors

_UNRELATED, _ALIKE, _SYNONYM = 0.2, 0.62, 0.9  # cosines
_ROOT, _SAME_ROOT = 5, 0.15  # letters; what they add to a cosine: "transcribers" and "transcripts"
_MISSPELT = 0.82  # the least likeness of letters
# Any price does not answer "the price of submarines", but a long question has many words that nobody said.
_LEAST_COVERAGE = 0.5  # of one or two words
_FIELDS, _LENGTH, _LEAST_FIT = 0.8, 0.22, 0.58  # set to tell QMSum's questions from invented ones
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
        table = word_table(models)
        subject = {_respelt(word, document, table): weight for word, weight in subject.items()}
        self.words = distinct_terms(list(subject))
        self.asked = np.array([subject[word] for word in self.words])
        self.log_ranks = table.log_ranks(self.words)
        self.vectors = table.vectors(self.words) * document.is_english
        cosines = word_vectors(document, models) @ self.vectors.T * document.is_content[:, None]
        compounds = same_terms(document, [*self.words, *map("".join, pairwise(self.words))])
        same, joined = np.hsplit(compounds, [len(self.words)])
        same[:, 1:] |= joined  # "bunk house" for "bunkhouse"
        same[:, :-1] |= joined
        cosines += _SAME_ROOT * _same_root(document.words, self.words)
        cosines[:, list(map(_is_one_of_a_series, self.words))] = 0
        alike = np.maximum(same, _closeness(cosines, _ALIKE))
        self.exact, self.loose = _by_utterance(document, same.astype(float)), _by_utterance(document, alike)
        for column, word in enumerate(self.words):
            if document.is_english and word in FUNCTION_WORDS:
                said = [word in acronyms(text) for text in document.texts]
                self.exact[:, column] = self.loose[:, column] = said
            elif not (document.is_english and np.any(same[:, column])):
                written = _written_otherwise(document, word)
                self.exact[written, column] = self.loose[written, column] = 1
        # Many words from a term's field add up, though no one of them would name it.
        rarity = (commonness(document, models) / 4 - 1).clip(0.1, 1)
        row, said_word, count = document.word_counts
        self.related = self.loose.copy()
        for column, field in enumerate(_closeness(cosines.T, _UNRELATED) ** 2 * rarity):
            sums = sum_by(row, count.clip(max=1) * field[said_word], len(document))
            self.related[:, column] = np.maximum(sums, self.loose[:, column])

    @property
    def was_said(self) -> bool:
        """Whether one place holds enough of the subject, and the meeting has talk from its words' fields."""
        weights = self.asked * (self.log_ranks - 4).clip(1)
        if not _ASPECTS.issuperset(self.words):
            weights *= [word not in _ASPECTS for word in self.words]
        weights, near = divide(weights, weights.sum()), Stretches(self._document)
        # A word that recurs counts no more than its best match.
        together = np.minimum(near.total(self.loose, -_TOGETHER, _TOGETHER), self.loose.max(axis=0))
        coverage = float((together @ weights).max())
        length = max(1, int((self.asked > ASKER_WEIGHT).sum()))
        if not self.exact.any():
            return coverage >= _LEAST_PARAPHRASE
        if not self._document.is_english:
            return coverage >= (_LEAST_COVERAGE if length <= 2 else _LEAST_ABROAD)
        if length <= 2 and coverage < _LEAST_COVERAGE:
            return False
        fields = np.log(near.total(self.related, -_TOGETHER, _TOGETHER).max(axis=0).clip(0) + 0.1) @ weights
        return bool(coverage + _FIELDS * fields + _LENGTH * np.log(length) >= _LEAST_FIT)


def _closeness(cosines: Floats, least: float) -> Floats:
    return ((cosines - least) / (_SYNONYM - least)).clip(0, 1)


def _same_root(said: Sequence[str], asked: Sequence[str]) -> Bools:
    roots = np.array([*said, *asked], dtype=f"U{_ROOT}")
    same: Bools = roots[: len(said), None] == roots[len(said) :]
    return same


def _respelt(word: str, document: Document, table: WordTable) -> str:
    """The meeting's spelling of a word that English lacks: a typing slip, or a name heard otherwise."""
    if not (document.is_english and word.isalpha() and len(word) > _ROOT) or table.vectors([word]).any():
        return word
    alike = [said for said in document.words if said[0] == word[0] and abs(len(said) - len(word)) < 2]
    return next(iter(get_close_matches(word, alike, 1, _MISSPELT)), word)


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
