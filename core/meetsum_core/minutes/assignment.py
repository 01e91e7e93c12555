"""Who is to do an action item and by when, where the words say so."""

import re
from collections.abc import Sequence
from string import punctuation

from meetsum_core.minutes.wording import Wording
from meetsum_core.models import Models
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.names import speakers_by_word
from meetsum_core.text.vectors import word_table

_VOLUNTEERS = "(i [then|still|*ly] (WILL|can|should|(need|have|plan) to)|let me) !not"
_ASKS = "((can|could|would|will) (you|someone|somebody)|please)"
_TELLS = f"({_ASKS}|you (WILL|can))"
_NAMED_FIRST = (
    f". ({_TELLS}|[then|still|*ly] (WILL|is taking|owns|takes|handles)|(to|can|should|needs to|has to) TASK)"
)
_NAMED_LAST = "action [item|point] (for|on|to) ."
_ACCEPTS = "^ [oh] (yes|yeah|yep|sure|okay|will do|of course|absolutely|no problem|on it|i will|i can do)"
_ADDRESSED = r", (\w+)[.?!]?$"
_AROUND = punctuation + "…“”‘’–—"
_FIRST_NAMES = word_set("david maria john sarah ali anna chen emma peter lisa ahmed raj wei carlos olga tom")
_NAME_LIKENESS = 0.33


class Assignments:
    def __init__(self, document: Document, wording: Wording, models: Models) -> None:
        self._document, self._quotes = document, wording.quotes
        self._asks, self._accepts = wording.says(_ASKS), wording.says(_ACCEPTS)
        self._labels = speakers_by_word(document)
        self._table = word_table(models)

    def owner(self, index: int) -> str | None:
        """A speaker's label as in the file, or the name of someone else as it was said."""
        named = [
            (place, re.findall(r"\w+", quote)[word])
            for pattern, word in ((_NAMED_FIRST, 0), (_NAMED_LAST, -1))
            for place, quote in self._quotes(pattern, index)
        ]
        if addressed := re.search(_ADDRESSED, self._document.texts[index]):
            named += [(place, addressed[1]) for place, _ in self._quotes(_TELLS, index)]
        claims: list[tuple[int, str | None]] = [
            (place, person) for place, word in named if (person := self._person(word))
        ]
        speaker = self._document.utterances[index].speaker
        claims += [(place, speaker) for place, _ in self._quotes(_VOLUNTEERS, index)]
        if claims:
            return min(claims, key=lambda claim: claim[0])[1]
        if (answer := self.acceptance(index)) is not None:
            return self._document.utterances[answer].speaker
        doers = self._quotes("NAME *s (the|an?|it|that)", index)
        return self._person(re.findall(r"\w+", doers[0][1])[0]) if doers else None

    def acceptance(self, index: int) -> int | None:
        """Where the utterance is a request: the answer that takes it on."""
        document, answer = self._document, index + 1
        if answer == len(document) or document.speaker[answer] == document.speaker[index]:
            return None
        return answer if self._asks[index] and self._accepts[answer] else None

    def due(self, index: int, context: Sequence[int]) -> str | None:
        """The date as it was said: in the line, else in what follows it or in the request that it answers."""
        for line in (
            index,
            *(other for other in context if other > index or self.acceptance(other) == index),
        ):
            said = (quote.strip(_AROUND) for _, quote in self._quotes("DATE", line))
            if dates := [date for date in said if not date.endswith(("'s", "’s"))]:
                return next((d for d in dates if d.lower().startswith(("by ", "before "))), dates[0])
        return None

    def _person(self, word: str) -> str | None:
        labels = self._labels.get(word.lower(), [])
        if len(labels) == 1:
            return labels[0]
        if not word.istitle() or word.lower() in FUNCTION_WORDS:
            return None
        vector, *names = self._table.vectors([word.lower(), *_FIRST_NAMES])
        likeness = sorted(float(vector @ name) for name in names)[-2]
        return word if labels or not vector.any() or likeness > _NAME_LIKENESS else None
