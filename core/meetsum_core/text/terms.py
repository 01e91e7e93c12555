"""Matches the words of a query with those of a document."""

from collections.abc import Sequence

import numpy as np

from meetsum_core.arrays import Ints
from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.layers import stem_words


def query_terms(words: Sequence[str]) -> dict[str, str]:
    """The distinct accent-free stems of some words, each with a word that has it."""
    return dict(zip(stem_words([fold(word) for word in words]), words, strict=True))


def term_places(document: Document, terms: Sequence[str]) -> Ints:
    """For each word of a document, the place of its stem among a query's terms, or -1."""
    places = {term: place for place, term in enumerate(terms)}
    stems = stem_words([fold(word) for word in document.words])
    return np.array([places.get(stem, -1) for stem in stems], dtype=np.intp)
