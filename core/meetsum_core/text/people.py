"""The words by which people are named, and when two names mean one person."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from meetsum_core.meeting import Utterance
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.words import fold, tokenize

_NO_NAME = FUNCTION_WORDS | word_set("speaker spk unknown unidentified channel guest user room mr mrs ms dr")
_NEVER_A_NAME = _NO_NAME - {"will", "may"}
_NOTE = re.compile(r"\s*(?:[(\[|@/]|\s[-–—]\s|['’]s\s).*")  # a firm, pronouns or a device
_SEVERAL = re.compile(r"\band\b|[&+]|,.*,|\b(?:team|group|committee)s?\b", re.IGNORECASE)


def name_words(label: str) -> tuple[str, ...]:
    """Folded, the first name first. None for a label such as "Speaker 2"."""
    last, _, first = _NOTE.sub("", label).partition(",")
    words = tokenize(fold(f"{first} {last}" if len(last.split()) == 1 else last))
    return tuple(word for word in words if word.isalpha() and len(word) > 1 and word not in _NEVER_A_NAME)


def is_named(label: str, name: str) -> bool:
    """ "Kai" names Kai Berg, and "Kai and Ana"."""
    wanted = set(name_words(name))
    return fold(label) == fold(name) or (bool(wanted) and wanted <= set(name_words(label)))


def one_name_each(labels: Iterable[str]) -> dict[str, str]:
    """Each label's fullest and commonest form. "Kai" stays apart where there are two of that name."""
    counts = Counter(labels)
    people = (label for label in counts if name_words(label) and not _SEVERAL.search(_NOTE.sub("", label)))
    words = {label: frozenset([*name_words(label), *re.findall(r"\d+", label)]) for label in people}
    rarest_first = sorted(words, key=lambda label: (counts[label], -len(label), label))
    usual = {words[label]: label for label in rarest_first}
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


def speakers_by_word(utterances: Sequence[Utterance]) -> dict[str, list[str]]:
    """The first two words of each label, with the labels that have them.

    Any more words are usually a firm or a note.
    """
    labels: dict[str, list[str]] = {}
    for label in dict.fromkeys(utterance.speaker for utterance in utterances if utterance.speaker):
        words = (word for word in tokenize(label.partition("(")[0])[:2] if word.isalpha() and len(word) > 1)
        for word in dict.fromkeys(word for word in words if word not in _NO_NAME):
            labels.setdefault(word, []).append(label)
    return labels
