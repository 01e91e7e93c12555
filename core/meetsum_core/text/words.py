"""What counts as a word, in any script."""

import re

# Scripts written without spaces: each character stands as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
# Vowel signs and accents, which \w leaves out although they belong to their word.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e00-\u0eff"
_LETTERS = rf"(?:[^\W_{_UNSPACED}]|[{_MARKS}])+"
# Compiling the full pattern takes milliseconds, so it is left to re's cache and to text that needs it.
_TOKEN = rf"[{_UNSPACED}]|{_LETTERS}(?:'{_LETTERS})*"
_ASCII_TOKEN = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def tokenize(text: str) -> list[str]:
    """Lower-case words without punctuation. Hyphens part words; apostrophes do not."""
    text = text.lower().replace("’", "'").replace("—", " ")
    return _ASCII_TOKEN.findall(text) if text.isascii() else re.findall(_TOKEN, text)


def count_words(text: str) -> int:
    """The length that budgets count: whitespace-separated pieces with a letter or a digit."""
    count = sum(1 for piece in text.split() if _LETTER_OR_DIGIT.search(piece))
    if max(text, default="") < _UNSPACED[0]:
        return count
    return max(count, len(re.findall(f"[{_UNSPACED}]", text)))
