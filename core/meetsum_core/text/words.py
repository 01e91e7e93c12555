"""What counts as a word in any script, and when two are the same."""

import re
import unicodedata

# Scripts written without spaces: each character stands as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
# Vowel signs and accents, which \w leaves out although they belong to their word.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e00-\u0eff"
# Wide character classes take milliseconds to compile, so only text that holds such scripts pays for them.
_BEYOND_LATIN = re.compile("[^\x00-\u02ff\u2000-\u20ff]")
_LETTERS = rf"(?:[^\W_{_UNSPACED}]|[{_MARKS}])+"
_ANY_TOKEN = rf"[{_UNSPACED}]|{_LETTERS}(?:'{_LETTERS})*"
_ANY_WORD = rf"[{_UNSPACED}]|[^\W_][^\s{_UNSPACED}]*"
_LATIN_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_LATIN_WORD = re.compile(r"[^\W_]\S*")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
# Unicode does not decompose these.
_PLAIN = dict(zip("’‘“”łøđıæœ", [*"''\"\"lodi", "ae", "oe"], strict=True))
_UNDECOMPOSED = re.compile(f"[{''.join(_PLAIN)}]")


def tokenize(text: str) -> list[str]:
    """Lower-case words without punctuation. Hyphens part words; apostrophes do not."""
    text = text.lower().replace("’", "'")
    return re.findall(_ANY_TOKEN, text) if _BEYOND_LATIN.search(text) else _LATIN_TOKEN.findall(text)


def is_unspaced(word: str) -> bool:
    return len(tokenize(word * 2)) > 1


def count_words(text: str) -> int:
    """The length that budgets count: whitespace-separated pieces with a letter or a digit."""
    return len(re.findall(_ANY_WORD, text) if _BEYOND_LATIN.search(text) else _LATIN_WORD.findall(text))


def fold(text: str) -> str:
    """With case and accents taken off, so that what is typed matches what was written."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _UNDECOMPOSED.sub(lambda letter: _PLAIN[letter[0]], bare)
