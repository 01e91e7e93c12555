"""The neighbours that a quoted line needs in order to stand alone."""

import re

from meetsum_core.minutes.cues import Cues
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.words import tokenize

_REACH = 6  # utterances; listeners' backchannels lie between the parts of a sentence
_MOTION_REACH = 150  # a debate and a roll call lie between a motion and its result
_ENOUGH_WORDS = 40
_POINTING = word_set("it it's that that's them they they're those this these he she he's him her there")
_LIGHT = word_set("""
    think guess mean know say go going get got take make let want need try keep thing things stuff good fine
    great sounds kind sort bit agree agreed agreement decide decided settled back
""")
_PROCEDURE = word_set("""
    motion move moved second seconded approve approved approval adopt adopted resolution ordinance item
    carries carried passes passed opposed favor favour aye ayes unanimously vote entertain make consider mr
    ms mrs mayor council appointment confirmed looks
""")
# Here "that", "this", "there" and "IT" point at nothing: "we agreed that Dev will", "this week", "there is".
_NO_POINTER = re.compile(
    r"\b(?:(?<=ed )|(?<=think )|(?<=agree )|(?<=is ))that(?= (?:the|an?|we|I|you|our|my|no|[A-Z]\w+)\b)"
    r"|\b[Tt]his(?= (?:morning|afternoon|evening|week|weekend|month|quarter|year)\b)"
    r"|\b[Tt]here(?= (?:is|are|will be)\b)|\bIT\b"
)
_FINISHED = re.compile(r"[.?!…。？！][\"”')]*$")


def context_of(document: Document, index: int, cues: Cues) -> tuple[int, ...] | None:
    """The rest of its sentence, and the line that it refers to. None if it would say too little even so."""
    quote = _sentence(document, index)
    said = " ".join(document.texts[line] for line in quote)
    if cues["vote"][index]:
        if len(_content(said) - _PROCEDURE) < 3 and not cues["formality"][index]:
            if not (motion := _motion(document, quote[0], cues)):
                return None
            quote += motion
    elif len(_content(said)) < (0 if cues["settled"][index] else 2 - cues["choose"][index]):
        return None
    elif not _stands_alone(said):
        before = range(quote[0] - 1, max(-1, quote[0] - 1 - _REACH), -1)
        quote += [line for line in before if len(_content(document.texts[line])) >= 2][:1]
    return tuple(sorted(set(quote) - {index}))


def _motion(document: Document, vote: int, cues: Cues) -> list[int]:
    """The last line since the vote before that says what is being voted on."""
    for line in range(vote - 1, max(-1, vote - _MOTION_REACH), -1):
        if cues["vote"][line] and line < vote - 2:
            break
        if cues["motion"][line] and len(_content(document.texts[line]) - _PROCEDURE) >= 2:
            return _sentence(document, line)
    return []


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
    words = tokenize(_NO_POINTER.sub("", text))
    pointing = next((place for place, word in enumerate(words) if word in _POINTING), None)
    named = sum(word not in FUNCTION_WORDS and word not in _LIGHT for word in words[:pointing])
    return len(_content(text)) >= (2 if pointing is None else 4 if named >= 2 else 6)


def _content(text: str) -> set[str]:
    return set(tokenize(text)) - FUNCTION_WORDS - _LIGHT
