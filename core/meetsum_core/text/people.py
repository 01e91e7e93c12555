"""Tells when two ways of writing a name mean one person."""

import re
from collections import Counter
from collections.abc import Iterable

from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.words import tokenize

_NO_NAME = FUNCTION_WORDS - {"will", "may"} | word_set(
    "speaker spk unknown unidentified channel guest user room mr mrs ms dr"
)
_NOTE = re.compile(r"\s*(?:[(\[|@/]|\s[-–—]\s|['’]s\s).*")  # a firm, pronouns or a device


def name_words(label: str) -> tuple[str, ...]:
    """Folded, the first name first. None for a label such as "Speaker 2"."""
    last, _, first = _NOTE.sub("", label).partition(",")
    words = tokenize(fold(f"{first} {last}" if len(last.split()) == 1 else last))
    return tuple(word for word in words if word.isalpha() and len(word) > 1 and word not in _NO_NAME)[:3]


def one_name_each(labels: Iterable[str]) -> dict[str, str]:
    """Each label's fullest and commonest form. "Kai" stays apart where there are two of that name."""
    counts = Counter(labels)
    words = {label: frozenset(name_words(label)) | set(re.findall(r"\d+", label)) for label in counts}
    words = {label: parts for label, parts in words.items() if name_words(label)}
    usual = {
        words[label]: label for label in sorted(words, key=lambda label: (counts[label], -len(label), label))
    }
    names = {label: label for label in counts}
    for label, parts in words.items():
        fuller = [other for other in usual if parts <= other]
        fullest = max(fuller, key=len)
        names[label] = usual[fullest if all(other <= fullest for other in fuller) else parts]
    return names
