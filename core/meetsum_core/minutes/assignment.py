"""Who is to do an action item and by when, in words that were said."""

import re
from collections import defaultdict
from collections.abc import Mapping
from string import punctuation

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.encoder.encoding import Encoding, LineOutput, WordOutput
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.people import speakers_by_word
from meetsum_core.text.words import tokenize

Support = Mapping[int, float]  # an item's lines, each with the chance that it is one

_AROUND = punctuation + "…“”‘’–—"
_PEOPLE = word_set(  # groups and roles, in the singular
    "everyone everybody anyone all people folk team group committee council board community staff crew "
    "department office member participant attendee volunteer chair author editor client dev developer lead "
    "engineer designer manager expert secretary treasurer clerk maintainer reviewer validator provider"
)
_PHRASE_EDGE = 0.5  # of the chance of a phrase's likeliest word
_LONGEST_PHRASE, _LEAST_PHRASE = 8, 0.02
_LOOSE_END = re.compile(r"^(?:and|or|of|so) |(?: (?:and|or|of|so|the|this|to|by|in|at|on|a|we|I|next))+$")
_A_TIME = re.compile(
    r"\d|day|week|month|year|quarter|hour|night|morning|noon|evening|tomorrow|o'clock|first|second|third|th\b"
    r"|\b(?:jan|feb|mar|apr|may\b|ju[nl]|aug|sep|oct|nov|dec|spring|summer|autumn|winter|asap|as soon as p)"
    r"|\b(?:before|after|until|by|next) \w",
    re.IGNORECASE,
)
_BEFORE_A_TIME = ("by", "before", "until", "next")
_PAST = word_set("from since")  # "the logs from Tuesday"
_CORRECTED = re.compile(
    r"(?i)[^,]{0,30}(?:,? (?:sorry|no|I mean|I meant|or rather|actually|make that|make it)\b)+,? "
    r"((?:[\w']+ ?){1,5})(?:[,.!?]|$)"
)
_LEAST_DUE = 0.3
_DOUBT, _LEAST_OWNER, _NAME_POWER = 0.2, 0.15, 0.3


class Assigner:
    def __init__(self, document: Document, encoding: Encoding) -> None:
        self._document, self._encoding = document, encoding
        self._speakers = speakers_by_word(document.utterances)

    def owner(self, support: Support) -> str | None:
        """A speaker's label as in the file, or someone else's name as it was said."""
        weights: defaultdict[str | None, float] = defaultdict(float)
        votes: dict[str | None, float] = defaultdict(float)
        for line, sure in support.items():
            speaker = self._document.utterances[line].speaker
            weights[speaker] += sure**2
            votes[speaker] += sure**2 * self._encoding.chances[LineOutput.SPEAKER_OWNS, line]
        # A mean, since who asks at length is no likelier to be who does it.
        votes = {who: vote / (weights[who] + _DOUBT) for who, vote in votes.items() if who}
        votes[None] = max(self._encoding.chances[LineOutput.NOBODY_OWNS, next(iter(support))], _LEAST_OWNER)
        for line, sure in support.items():
            chances = self._encoding.word_chances(WordOutput.OWNER, line)
            _, phrase = _likeliest_phrase(self._document.texts[line].split(), chances)
            if named := self._person(phrase):
                vote = votes.get(named, 0)
                votes[named] = vote + (1 - vote) * sure * float(chances.max()) ** _NAME_POWER
        return max(votes, key=votes.__getitem__)

    def due(self, support: Support) -> str | None:
        said = {}
        for line, sure in support.items():
            pieces = self._document.texts[line].split()
            chances = self._encoding.word_chances(WordOutput.DUE, line)
            first, phrase = _likeliest_phrase(pieces, chances)
            mended = _correction(pieces[chances.argmax() :])
            if mended or not _PAST.intersection(pieces[max(first - 1, 0) : first + 1]):
                said[_LOOSE_END.sub("", mended or phrase).strip()] = chances.max() * sure
        likely = [phrase for phrase in said if said[phrase] >= _LEAST_DUE and _A_TIME.search(phrase)]
        return max(likely, key=said.__getitem__, default=None)

    def _person(self, phrase: str) -> str | None:
        words = [word.removesuffix("'s") for word in tokenize(phrase)]
        labels = {label for word in words for label in self._speakers.get(word, ())}
        if len(labels) == 1 and len(words) <= 2:
            return labels.pop()
        # The subject of a task is often a thing: "the roof needs new panels".
        is_name = any(not w.islower() and set(tokenize(w)) - FUNCTION_WORDS for w in phrase.split())
        return phrase if is_name or _PEOPLE.intersection(w.removesuffix("s") for w in words) else None


def _likeliest_phrase(pieces: list[str], chances: Floats) -> tuple[int, str]:
    """A line's likeliest run of words within one clause: where it starts, and its text, if it is any good."""
    first = last = int(chances.argmax())
    belongs = chances >= _PHRASE_EDGE * chances.max()
    belongs[1:] |= belongs[:-1] & np.isin(pieces[:-1], _BEFORE_A_TIME)
    while last + 1 < len(pieces) and belongs[last + 1] and pieces[last][-1].isalnum():
        last += 1
    while first and belongs[first - 1] and pieces[first - 1][-1].isalnum():
        first -= 1
    is_good = chances.max() >= _LEAST_PHRASE and last - first < _LONGEST_PHRASE
    return first, " ".join(pieces[first : last + 1]).strip(_AROUND) if is_good else ""


def _correction(pieces: list[str]) -> str | None:
    """The date that replaces the one with which some words begin: "Tuesday, sorry, I mean Thursday"."""
    match = _CORRECTED.match(" ".join(pieces))
    return match[1] if match and _A_TIME.search(match[1]) else None
