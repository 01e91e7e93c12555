"""The 1-best as it is written: what punctuation parts its tokens, and which are capitalized."""

from functools import cached_property
from itertools import chain
from unicodedata import category

import numpy as np

from meetsum_core.arrays import Bools, Floats, Ints, divide, sum_by
from meetsum_core.text.document import Document

_WORD_SIGNS = frozenset("+#%$€£")  # as in C++, C#, 5% and $5
_SENTENCE_ENDS = frozenset(".?!:…")


class Wording:
    """Each array has an entry for each token of the 1-best. A piece is a run of text between spaces."""

    def __init__(self, document: Document) -> None:
        self.document = document
        best = document.layers[0]
        self.row, self.word, self.term = best.row, best.word, document.term_of[best.word]
        split = [text.split() for text in best.texts]
        lengths = np.array([len(pieces) for pieces in split], dtype=np.intp)
        self.piece: Ints = (np.cumsum(lengths) - lengths)[best.row] + best.piece
        pieces = list(chain.from_iterable(split))
        numbers = {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}
        self._form: Ints = np.array([numbers[piece] for piece in pieces], dtype=np.intp)[self.piece]
        self._parts = [_parts(piece) for piece in numbers]

    def text(self, token: int) -> str:
        """The piece that holds a token, without the punctuation around it."""
        return self._parts[self._form[token]][1]

    @cached_property
    def opens_piece(self) -> Bools:
        return np.diff(self.piece, prepend=-1) != 0

    @cached_property
    def joined(self) -> Bools:
        """Whether a token follows the one before with no punctuation or change of utterance between."""
        opened, closed = (self._of_forms([bool(parts[side]) for parts in self._parts]) for side in (0, 2))
        adjacent = (np.diff(self.piece, prepend=-2) == 1) & (np.diff(self.row, prepend=-1) == 0)
        return ~self.opens_piece | (adjacent & ~opened & ~np.roll(closed, 1))

    @cached_property
    def opens_sentence(self) -> Bools:
        closes = self._of_forms([not _SENTENCE_ENDS.isdisjoint(after) for _, _, after in self._parts])
        return (np.roll(closes, 1) & self.opens_piece) | (np.diff(self.row, prepend=-1) != 0)

    @cached_property
    def lower_case(self) -> Bools:
        return self._of_forms([text[:1].islower() for _, text, _ in self._parts])

    @cached_property
    def capitalized(self) -> Bools:
        """Where a capital says something: not at a sentence's start, nor in a transcript all in capitals."""
        capital = self._of_forms([text[:1].isupper() for _, text, _ in self._parts]) & self.opens_piece
        return capital & ~self.opens_sentence & (2 * capital.sum() < len(capital))

    def is_among(self, words: frozenset[str]) -> Bools:
        return np.array([word in words for word in self.document.words], dtype=bool)[self.word]

    def follows(self, marked: Bools) -> Bools:
        return np.roll(marked, 1) & self.joined

    def precedes(self, marked: Bools) -> Bools:
        return np.roll(marked & self.joined, -1)

    def term_means(self, values: Floats | Bools) -> Floats:
        """For each term, the mean of its tokens' values."""
        terms = len(self.document.terms)
        return divide(sum_by(self.term, values, terms), np.bincount(self.term, minlength=terms))

    def _of_forms(self, values: list[bool]) -> Bools:
        return np.array(values, dtype=bool)[self._form]


def _parts(piece: str) -> tuple[str, str, str]:
    """The punctuation before, the word, and the punctuation after."""
    if piece.isalnum():
        return "", piece, ""
    inside = [place for place, sign in enumerate(piece) if category(sign)[0] in "LMN" or sign in _WORD_SIGNS]
    first, stop = (inside[0], inside[-1] + 1) if inside else (0, 0)
    return piece[:first], piece[first:stop], piece[stop:]
