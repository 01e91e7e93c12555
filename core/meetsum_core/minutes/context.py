"""The neighbours that a quoted line needs in order to stand alone."""

import re
from collections.abc import Mapping, Set

from meetsum_core.text.document import Document

_REACH = 6  # utterances; listeners' backchannels lie between the parts of a sentence
_ENOUGH_WORDS = 40
_MOST_OTHERS = 2
_SURE = 0.3
_FINISHED = re.compile(r"[.?!…。？！][\"”')]*$")


def quoted_lines(document: Document, index: int, support: Mapping[int, float], keys: Set[int]) -> set[int]:
    """Its whole sentence, and the likeliest other lines of its item, but no other item's key line."""
    others = [line for line in support if line != index and line not in keys]
    return {*_sentence(document, index), *(line for line in others[:_MOST_OTHERS] if support[line] >= _SURE)}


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
    goes_on = text.endswith(",") or (following[:1].islower() and not text.islower())
    return goes_on and not _FINISHED.search(text)
