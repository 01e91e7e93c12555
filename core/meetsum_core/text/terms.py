"""Matches the words of a query with those of a document."""

import re
from collections.abc import Sequence

import numpy as np

from meetsum_core.common.arrays import Bools
from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.layers import stem_words


def same_terms(document: Document, words: Sequence[str]) -> Bools:
    """The document's words by the query's: whether they share a stem, with or without accents."""
    language = document.language
    said = [language.unelided(word) for word in (*document.words, *words)]
    same = np.zeros((len(document.words), len(words)), dtype=bool)
    # Some stemmers need the accents, and a query may be typed without them.
    for forms in dict.fromkeys([tuple(said), tuple(map(fold, said))]):
        numbers: dict[str, int] = {}
        stems = np.array([numbers.setdefault(fold(stem), len(numbers)) for stem in language.stem(forms)])
        same |= stems[: len(same), None] == stems[len(same) :]
    return same


def distinct_terms(words: Sequence[str]) -> list[str]:
    """One word for each English stem."""
    return list(dict(zip(stem_words([fold(word) for word in words]), words, strict=True)).values())


def acronyms(text: str) -> set[str]:
    """In lower case, the words that only their capitals tell from function words: IT, US, WHO."""
    words = {word.lower() for word in re.findall(r"\b[A-Z]{2,3}\b", text)} & FUNCTION_WORDS
    is_shouted = text.isupper() and len(text.split()) > 1
    return set() if is_shouted else words - {"ok", "and", "or", "not"}
