"""The neighbours that a quoted line needs in order to stand alone."""

import re

from meetsum_core.arrays import Bools
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.words import tokenize

_REACH = 6  # utterances; listeners' backchannels lie between the parts of a sentence
_MOTION_REACH = 60  # a debate and a roll call lie between a motion and its result
_ENOUGH_WORDS = 40
_POINTING = word_set("it it's that that's them they they're those this these he she he's him her one there")
_FINISHED = re.compile(r"[.?!…。？！][\"”')]*$")


def context_of(document: Document, index: int, motions: Bools | None = None) -> tuple[int, ...]:
    """The rest of its sentence, and what it refers to. `motions` is given for the result of a vote."""
    quote = _sentence(document, index)
    first = quote[0]
    if motions is not None:
        moved = [i for i in range(max(0, first - _MOTION_REACH), first) if motions[i]]
        quote += _sentence(document, moved[-1]) if moved else []
    if quote[-1] >= first and not _stands_alone(" ".join(document.texts[i] for i in quote)):
        before = range(first - 1, max(-1, first - 1 - _REACH), -1)
        quote += [i for i in before if len(_content(document.texts[i])) >= 2][:1]
    return tuple(sorted(set(quote) - {index}))


def _sentence(document: Document, index: int) -> list[int]:
    """The utterance with those of its speaker that it continues or that continue it."""
    quote = [index]
    for step in (1, -1):
        last = index
        while document.sizes[quote].sum() < _ENOUGH_WORDS:
            near = _speakers_next(document, last, step)
            if near is None or not _runs_on(document.texts[min(near, last)], document.texts[max(near, last)]):
                break
            quote.append(last := near)
    return sorted(quote)


def _speakers_next(document: Document, index: int, step: int) -> int | None:
    for near in range(index + step, index + step * _REACH, step):
        if not 0 <= near < len(document) or abs(document.starts[near] - document.starts[index]) > 20:
            break
        if document.speaker[near] == document.speaker[index] and document.sizes[near]:
            return near
        if document.sizes[near] > 3:
            break
    return None


def _runs_on(text: str, following: str) -> bool:
    # Where a transcript has no capitals, it has no full stops to go by either.
    return not _FINISHED.search(text) and (
        text.endswith(",") or (following[:1].islower() and not text.islower())
    )


def _stands_alone(text: str) -> bool:
    """Whether it names its subject, and does so before any word that points back."""
    words = tokenize(text)
    pointing = next((place for place, word in enumerate(words) if word in _POINTING), None)
    named = sum(word not in FUNCTION_WORDS for word in words[:pointing])
    return len(_content(text)) >= (3 if pointing is None or named >= 2 else 6)


def _content(text: str) -> set[str]:
    return set(tokenize(text)) - FUNCTION_WORDS
