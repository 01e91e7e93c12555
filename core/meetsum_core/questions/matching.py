"""Where a meeting says the words of a question, or words that mean nearly the same."""

from os.path import commonprefix

import numpy as np

from meetsum_core.arrays import Floats, divide
from meetsum_core.models import Models
from meetsum_core.questions.parsing import is_unspaced
from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.terms import query_terms, term_places
from meetsum_core.text.vectors import word_table, word_vectors

_MOST_TERMS = 40
_UNRELATED, _SYNONYM = 0.62, 0.9  # cosines
_LEAST_ENGLISH = 0.8  # of the tokens


def is_english(document: Document, models: Models) -> bool:
    known = word_vectors(document, models).any(axis=1)[document.layers[0].word]
    return bool(known.sum() >= _LEAST_ENGLISH * len(known))


class Matches:
    """Arrays with a column or an entry for each term of the subject."""

    def __init__(
        self, document: Document, subject: dict[str, float], models: Models, *, english: bool
    ) -> None:
        terms = query_terms(list(subject)[:_MOST_TERMS])
        words, table = list(terms.values()), word_table(models)
        self.asked = np.array([subject[word] for word in words])
        self.log_ranks = table.log_ranks(words)
        same = (term_places(document, list(terms))[:, None] == np.arange(len(terms))).astype(float)
        self.cosines = (word_vectors(document, models) @ table.vectors(words).T).astype(float)
        self.cosines *= document.is_content[:, None] & english
        for column, word in enumerate(words):
            if not (english and same[:, column].any()):
                same[:, column] = np.maximum(same[:, column], _other_forms(document, word, english=english))
        alike = np.maximum(same, ((self.cosines - _UNRELATED) / (_SYNONYM - _UNRELATED)).clip(0, 1))
        self.exact, self.loose = _by_utterance(document, same), _by_utterance(document, alike)
        for column, word in enumerate(words):
            if is_unspaced(word):
                self.exact[:, column] = self.loose[:, column] = [word in text for text in document.texts]

    @property
    def coverage(self) -> float:
        """The share of the subject that the meeting says at all. Rare words weigh most."""
        weights = self.asked * (self.log_ranks - 4).clip(1) ** 2
        return float(divide(self.loose.max(axis=0) @ weights, weights.sum()))


def _other_forms(document: Document, word: str, *, english: bool) -> list[bool]:
    """Endings that the English stemmer does not know, and words that may be written as one or as two."""
    asked = fold(word)
    said = [fold(other) for other in document.words]
    if english:
        parts = set(said)
        return [
            len(o) > 2
            and asked.startswith(o)
            and len(asked) > len(o) + 1
            and _follows(document, o, asked[len(o) :])
            if asked[len(o) :] in parts
            else False
            for o in said
        ]
    least = max(4, len(asked) - 2)
    return [
        len(commonprefix([asked, other])) >= least or (len(asked) > 4 and asked in other) for other in said
    ]


def _follows(document: Document, first: str, second: str) -> bool:
    return any(f"{first} {second}" in text.lower().replace("-", " ") for text in document.texts)


def _by_utterance(document: Document, strengths: Floats) -> Floats:
    """From words to utterances: the strength of the best word that any hypothesis holds."""
    row, word, count = document.word_counts.where(strengths.any(axis=1)[document.word_counts.column])
    best = np.zeros((len(document), strengths.shape[1]))
    np.maximum.at(best, row, strengths[word] * (0.6 + 0.4 * count.clip(max=1))[:, None])
    return best
