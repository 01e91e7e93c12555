"""The 1-best as it is written: what punctuation parts its tokens, and which are capitalized."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Set
from itertools import chain
from unicodedata import category

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints, divide, numbered, sum_by
from meetsum_core.text.document import Document

_WORD_SIGNS = frozenset("+#%$€£")  # as in C++, C#, 5% and $5
_SENTENCE_ENDS = frozenset(".?!:…")
_GLUE = re.compile(r"[,;:!?—–…()\[\]\"]|\.\.|--")  # between two words, where a space is missing
_ADDRESS = re.compile(r"@|://|^www\.")


class Wording:
    """Each array has an entry for each token of the 1-best. A piece is a word as written, such as Wi-Fi."""

    def __init__(self, document: Document) -> None:
        self.document = document
        best = document.layers[0]
        self.row, self.word, self.term = best.row, best.word, document.term_of[best.word]
        split = [text.split() for text in best.texts]
        lengths = np.array([len(runs) for runs in split], dtype=np.intp)
        run = (np.cumsum(lengths) - lengths)[best.row] + best.piece  # of text between spaces
        runs = list(chain.from_iterable(split))
        self._form: Ints = numbered(runs)[run]
        forms = [("", form, "") if form.isalnum() else _parted(form) for form in dict.fromkeys(runs)]
        self._texts = [text for _, text, _ in forms]

        def tokens_of(marks: Iterable[object]) -> Bools:
            return np.fromiter(map(bool, marks), bool)[self._form]

        self._is_glued = tokens_of(map(_GLUE.search, self._texts))
        self.in_address = tokens_of(map(_ADDRESS.search, self._texts))
        self.lower_case = tokens_of(text[:1].islower() for text in self._texts)
        upper_case = tokens_of(text[:1].isupper() for text in self._texts)
        opened = tokens_of(before for before, _, _ in forms)
        closed = tokens_of(after for _, _, after in forms)
        final = tokens_of(_SENTENCE_ENDS.intersection(after) for _, _, after in forms)

        step, opens_row = np.diff(run, prepend=-2), np.diff(self.row, prepend=-1) != 0
        self.opens_piece: Bools = (step > 0) | self._is_glued
        self.piece: Ints = np.cumsum(self.opens_piece) - 1
        self.opens_sentence: Bools = opens_row | ((step > 0) & np.roll(final, 1))
        parted = opens_row | (step != 1) | opened | np.roll(closed, 1)
        self.joined: Bools = ~self.opens_piece | ~parted  # to the token before, with no punctuation between
        # Where a capital says something: not at a sentence's start, nor in a transcript all in capitals.
        self.capitalized: Bools = upper_case & self.opens_piece & ~self._is_glued
        self.capitalized &= ~self.opens_sentence & self.lower_case.any()

    def text(self, token: int) -> str:
        """The piece that holds a token, without the punctuation around it."""
        if self._is_glued[token]:
            return self.document.words[self.word.item(token)]
        return self._texts[self._form.item(token)]

    def spelling(self, spans: Iterable[tuple[int, int]]) -> str:
        """The commonest of a phrase's mentions: not from a sentence's start, where all have capitals."""
        votes: Counter[str] = Counter()
        for start, stop in spans:
            text = " ".join(self.text(token) for token in range(start, stop) if self.opens_piece[token])
            votes[text] += 1 if self.opens_sentence[start] else 4
        text = self.document.language.unelided(max(votes, key=votes.__getitem__))
        return text.removesuffix("'s").removesuffix("’s")

    def where(self, test: Callable[[str], bool]) -> Bools:
        """The tokens whose word passes a test."""
        return np.fromiter(map(test, self.document.words), bool)[self.word]

    def is_among(self, words: Set[str]) -> Bools:
        return self.where(words.__contains__)

    def follows(self, marked: Bools) -> Bools:
        return np.roll(marked, 1) & self.joined

    def precedes(self, marked: Bools) -> Bools:
        return np.roll(marked & self.joined, -1)

    def term_means(self, values: Floats | Bools) -> Floats:
        """For each term, the mean of its tokens' values."""
        terms = len(self.document.terms)
        return divide(sum_by(self.term, values, terms), np.bincount(self.term, minlength=terms))


def _parted(form: str) -> tuple[str, str, str]:
    """The punctuation before a form's text, that text, and the punctuation after it."""
    first, stop = 0, len(form)
    while first < stop and _is_punctuation(form[first]):
        first += 1
    while first < stop and _is_punctuation(form[stop - 1]):
        stop -= 1
    return form[:first], form[first:stop], form[stop:]


def _is_punctuation(sign: str) -> bool:
    return not (sign.isalnum() or sign in _WORD_SIGNS or category(sign)[0] == "M")
