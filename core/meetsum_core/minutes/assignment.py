"""Who is to do an action item and by when, where the words say so."""

import re
from collections.abc import Sequence

from meetsum_core.minutes.vocabulary import DATE, TASK
from meetsum_core.models import Models
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.names import speakers_by_word
from meetsum_core.text.vectors import word_table

_ADVERB = r"(?:(?:just|also|then|still|\w+ly|uh,?|um,?) )*"
_VOLUNTEERS = (
    rf"\b(?:i['’]ll|i {_ADVERB}(?:will|shall|can|should|need to|have to|plan to)"
    rf"|i(?:['’]m| am) {_ADVERB}(?:going to|gonna)|let me)\b(?!['’]t| not)"
)
_ASKS = r"(?:(?:can|could|would|will) you|please|you(?:['’]ll| will| can|['’]re going to|['’]re gonna))\b"
_ASSIGNS = (
    rf"\b(\w+)(?:,? {_ASKS}|['’]ll\b| {_ADVERB}(?:will|is going to|is gonna|is taking|owns|takes|handles)\b"
    rf"| (?:to|can|should|needs to|has to) {TASK}\b|['’]s (?:going to|gonna)\b)",
    r"\baction(?: item| point)? (?:for|on|to) (\w+)",
    rf"\b{_ASKS}[^.?!]{{0,200}}, (\w+)[.?!]?$",
)
_ACCEPTS = (
    r"\W*(?:(?:uh|um|oh)\W+)?(?:yes|yeah|yep|sure|okay|ok|will do|of course|absolutely|no problem|on it"
    r"|i['’]ll|i will|i can do)\b"
)
_FIRST_NAMES = ("david", "maria", "john", "sarah", "ali", "anna", "chen", "emma", "peter", "lisa")
_NAME_LIKENESS = 0.5


class Assignments:
    def __init__(self, document: Document, models: Models) -> None:
        self._document = document
        self._labels = speakers_by_word(document)
        self._table = word_table(models)

    def owner(self, index: int) -> str | None:
        """A speaker's label as in the file, or the name of someone else as it was said."""
        text = self._document.texts[index]
        claims = [
            (match.start(), name)
            for pattern in _ASSIGNS
            for match in re.finditer(pattern, text, re.IGNORECASE)
            if (name := self._person(match[1]))
        ]
        speaker = self._document.utterances[index].speaker
        if volunteers := re.search(_VOLUNTEERS, text, re.IGNORECASE):
            return min(claims)[1] if claims and min(claims)[0] < volunteers.start() else speaker
        if claims:
            return min(claims)[1]
        if (answer := self.acceptance(index)) is not None:
            return self._document.utterances[answer].speaker
        doers = (word for word in re.findall(r"\b(\w+) \w+s (?:the|an?|it|that)\b", text))
        return next((self._person(word) for word in doers if word.lower() in self._labels), None)

    def acceptance(self, index: int) -> int | None:
        """Where the utterance is a request: the answer that takes it on."""
        document, answer = self._document, index + 1
        if answer == len(document) or document.speaker[answer] == document.speaker[index]:
            return None
        asks = re.search(
            r"\b(?:(?:can|could|would|will) (?:you|someone|somebody)|please)\b", document.texts[index], re.I
        )
        return answer if asks and re.match(_ACCEPTS, document.texts[answer], re.IGNORECASE) else None

    def due(self, index: int, context: Sequence[int]) -> str | None:
        """The date as it was said: in the line, else in what follows it or in the request that it answers."""
        for line in (
            index,
            *(other for other in context if other > index or self.acceptance(other) == index),
        ):
            dates = re.findall(rf"\b{DATE}\b(?!['’])", self._document.texts[line], re.IGNORECASE)
            if dates:
                date: str = next((d for d in dates if d.lower().startswith(("by ", "before "))), dates[0])
                return date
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
