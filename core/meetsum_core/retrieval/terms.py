"""The form in which words are indexed and looked up."""

import re
from collections.abc import Iterable, Sequence

from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.language import Language
from meetsum_core.text.words import tokenize

CAPITALS = "^"  # follows a function word that stands for an acronym


def stems(words: Iterable[str], language: Language) -> tuple[list[str], list[str]]:
    """As written, and as typed without accents: some stemmers need them."""
    bare = [language.unelided(word) for word in words]
    written, typed = (
        [fold(stem) for stem in language.stem(forms)] for forms in (bare, list(map(fold, bare)))
    )
    return written, typed


def indexed(texts: Sequence[str], language: Language) -> list[str]:
    """Each text's stems in order, followed by the other ways to ask for its words."""
    lines = [tokenize(text) for text in texts]
    words = list({word for line in lines for word in line})
    written, typed = (dict(zip(words, forms, strict=True)) for forms in stems(words, language))
    return [
        " ".join([
            *(written[word] for word in line),
            *(typed[word] for word in line if typed[word] != written[word]),
            *(word + CAPITALS for word in acronyms(text)),
        ])
        for text, line in zip(texts, lines, strict=True)
    ]  # fmt: skip


def acronyms(text: str) -> set[str]:
    """In lower case, the words that only their capitals tell from function words: IT, US, WHO."""
    words = {word.lower() for word in re.findall(r"\b[A-Z]{2,3}\b", text)} & FUNCTION_WORDS
    is_shouted = text.isupper() and len(text.split()) > 1
    return set() if is_shouted else words - {"ok", "and", "or", "not"}


def is_unspaced(word: str) -> bool:
    return len(tokenize(word * 2)) > 1
