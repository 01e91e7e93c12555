"""Tells when two ways of writing a name mean one person."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.words import tokenize

_NO_NAME = FUNCTION_WORDS - {"will", "may"} | word_set(
    "speaker spk unknown unidentified channel guest user room mr mrs ms dr"
)
_NOTE = re.compile(r"\s*(?:[(\[|@/]|\s[-–—]\s|['’]s\s).*")  # a firm, pronouns or a device
_SEVERAL = re.compile(r"\band\b|[&+]|,.*,|\b(?:team|group|committee)s?\b", re.IGNORECASE)


def name_words(label: str) -> tuple[str, ...]:
    """Folded, the first name first. None for a label such as "Speaker 2"."""
    last, _, first = _NOTE.sub("", label).partition(",")
    words = tokenize(fold(f"{first} {last}" if len(last.split()) == 1 else last))
    return tuple(word for word in words if word.isalpha() and len(word) > 1 and word not in _NO_NAME)


def is_named(label: str, name: str) -> bool:
    """ "Kai" names Kai Berg, and "Kai and Ana"."""
    wanted = set(name_words(name))
    return fold(label) == fold(name) or (bool(wanted) and wanted <= set(name_words(label)))


def one_name_each(labels: Iterable[str]) -> dict[str, str]:
    """Each label's fullest and commonest form. "Kai" stays apart where there are two of that name."""
    counts = Counter(labels)
    people = (label for label in counts if name_words(label) and not _SEVERAL.search(_NOTE.sub("", label)))
    words = {label: frozenset([*name_words(label), *re.findall(r"\d+", label)]) for label in people}
    usual = {
        words[label]: label for label in sorted(words, key=lambda label: (counts[label], -len(label), label))
    }
    holding: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
    for form in usual:
        for word in form:
            holding[word].append(form)
    names = {label: label for label in counts}
    for label, own in words.items():
        fuller = [form for form in holding[min(own)] if own <= form]
        fullest = max(fuller, key=len)
        names[label] = usual[fullest if all(form <= fullest for form in fuller) else own]
    return names
