"""The form in which words are indexed and looked up."""

import re
from collections.abc import Iterable, Mapping, Sequence

from meetsum_core.store.index import row_of
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.language import Language
from meetsum_core.text.words import fold, tokenize

CAPITALS = "^"  # follows a function word that stands for an acronym


def stems(words: Iterable[str], language: Language) -> tuple[list[str], list[str]]:
    """As written, and as typed without accents: some stemmers need them."""
    bare = [language.unelided(word) for word in words]
    return list(map(fold, language.stem(bare))), list(map(fold, language.stem(list(map(fold, bare)))))


def indexed(lines: Mapping[int, Sequence[str]], language: Language) -> dict[int, str]:
    """By row, the stems of each wording in order, followed by the other ways to ask for its words."""
    texts = {row_of(0, index) + n: text for index in lines for n, text in enumerate(lines[index]) if text}
    said = {row: tokenize(text) for row, text in texts.items()}
    words = list({word for line in said.values() for word in line})
    written, typed = (dict(zip(words, forms, strict=True)) for forms in stems(words, language))
    terms = {}
    for row, line in said.items():
        forms = [written[word] for word in line] + [typed[w] for w in line if typed[w] != written[w]]
        terms[row] = " ".join(forms + [word + CAPITALS for word in acronyms(texts[row])])
    return terms


def acronyms(text: str) -> set[str]:
    """In lower case, the words that only their capitals tell from function words: IT, US, WHO."""
    words = {word.lower() for word in re.findall(r"\b[A-Z]{2,3}\b", text)} & FUNCTION_WORDS
    is_shouted = text.isupper() and len(text.split()) > 1
    return set() if is_shouted else words - {"ok", "and", "or", "not"}


def is_unspaced(word: str) -> bool:
    return len(tokenize(word * 2)) > 1
