"""The 1-best as it is written: what punctuation parts its tokens, and which are capitalized."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, count
from unicodedata import category

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints, divide, sum_by
from meetsum_core.text.document import Document

_WORD_SIGNS = frozenset("+#%$€£")  # as in C++, C#, 5% and $5
_SENTENCE_ENDS = frozenset(".?!:…")
_GLUE = re.compile(r"[,;:!?—–…()\[\]\"]|\.\.|--")  # between two words, where a space is missing
_ADDRESS = re.compile(r"@|://|^www\.")
_OPENED, _CLOSED, _FINAL, _GLUED, _IS_ADDRESS = (1 << bit for bit in range(5))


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
        numbers = dict(zip(dict.fromkeys(runs), count()))
        self._form: Ints = np.fromiter(map(numbers.__getitem__, runs), np.intp, len(runs))[run]
        forms = [(form, 0) if form.isalnum() else _without_punctuation(form) for form in numbers]
        self._texts = [text for text, _ in forms]
        marks = np.array([marks for _, marks in forms], dtype=np.intp)[self._form]

        step, opens_row = np.diff(run, prepend=-2), np.diff(self.row, prepend=-1) != 0
        self._is_glued: Bools = marks & _GLUED > 0
        self.in_address: Bools = marks & _IS_ADDRESS > 0
        self.opens_piece: Bools = (step > 0) | self._is_glued
        self.piece: Ints = np.cumsum(self.opens_piece) - 1
        self.opens_sentence: Bools = opens_row | ((step > 0) & (np.roll(marks, 1) & _FINAL > 0))
        parted = opens_row | (step != 1) | (marks & _OPENED > 0) | (np.roll(marks, 1) & _CLOSED > 0)
        self.joined: Bools = ~self.opens_piece | ~parted  # to the token before, with no punctuation between

    def text(self, token: int) -> str:
        """The piece that holds a token, without the punctuation around it."""
        return (
            self.document.words[self.word.item(token)]
            if self._is_glued[token]
            else self._texts[self._form.item(token)]
        )

    def spelling(self, spans: Iterable[tuple[int, int]]) -> str:
        """The commonest of a phrase's mentions: not from a sentence's start, where all have capitals."""
        votes: Counter[str] = Counter()
        for start, stop in spans:
            text = " ".join(self.text(token) for token in range(start, stop) if self.opens_piece[token])
            votes[text] += 1 if self.opens_sentence[start] else 4
        text = self.document.language.unelided(max(votes, key=votes.__getitem__))
        return text.removesuffix("'s").removesuffix("’s")

    @cached_property
    def lower_case(self) -> Bools:
        return np.array([text[:1].islower() for text in self._texts], dtype=bool)[self._form]

    @cached_property
    def capitalized(self) -> Bools:
        """Where a capital says something: not at a sentence's start, nor in a transcript all in capitals."""
        capital: Bools = np.array([text[:1].isupper() for text in self._texts], dtype=bool)[self._form]
        capital &= self.opens_piece & ~self._is_glued
        capital &= ~self.opens_sentence & self.lower_case.any()
        return capital

    def is_among(self, words: frozenset[str]) -> Bools:
        among = np.zeros(len(self._numbers), dtype=bool)
        among[[self._numbers[word] for word in words if word in self._numbers]] = True
        return among[self.word]

    def follows(self, marked: Bools) -> Bools:
        return np.roll(marked, 1) & self.joined

    def precedes(self, marked: Bools) -> Bools:
        return np.roll(marked & self.joined, -1)

    def term_means(self, values: Floats | Bools) -> Floats:
        """For each term, the mean of its tokens' values."""
        terms = len(self.document.terms)
        return divide(sum_by(self.term, values, terms), np.bincount(self.term, minlength=terms))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.document.words, count()))


def _without_punctuation(form: str) -> tuple[str, int]:
    """The text inside a form's outer punctuation, and what marks the form has."""
    first, stop = 0, len(form)
    while first < stop and _is_punctuation(form[first]):
        first += 1
    while first < stop and _is_punctuation(form[stop - 1]):
        stop -= 1
    text, after = form[first:stop], form[stop:]
    marks = _OPENED * (first > 0) | _CLOSED * bool(after) | _FINAL * (not _SENTENCE_ENDS.isdisjoint(after))
    if not text.isalnum():
        marks |= _GLUED * bool(_GLUE.search(text)) | _IS_ADDRESS * bool(_ADDRESS.search(text))
    return text, marks


def _is_punctuation(sign: str) -> bool:
    return not (sign.isalnum() or sign in _WORD_SIGNS or category(sign)[0] == "M")
