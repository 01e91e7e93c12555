"""A transcript in the plain wording that cue patterns are written for."""

import re

import numpy as np

from meetsum_core.common.arrays import Bools, ranges
from meetsum_core.minutes.patterns import EDGE, Matcher, starts
from meetsum_core.minutes.vocabulary import CLASSES
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FILLERS, word_set
from meetsum_core.text.names import speakers_by_word

_PASSED_OVER = FILLERS | word_set(
    "just also actually really definitely basically certainly quickly simply obviously both already"
)
_IN_FULL = dict.fromkeys(_PASSED_OVER, "") | {
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "got to",
    "let's": "let us",
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "alright": "all right",
    "ok": "okay",
    "kay": "okay",
}
_CLITICS = {"ll": " will", "re": " are", "ve": " have", "m": " am", "d": " would", "s": " is"}


class Wording:
    """Lower case, unpunctuated and uncontracted, with no fillers or doubled words.

    A speaker's name is @, and a run of digits is #.
    """

    def __init__(self, document: Document) -> None:
        self._layer = layer = document.layers[0]
        names = speakers_by_word(document)
        plain = [_plain(word, names).split() for word in layer.vocabulary]
        numbers = {EDGE: 0}
        parts = np.array([numbers.setdefault(part, len(numbers)) for word in plain for part in word], np.intp)
        sizes = np.array([len(word) for word in plain], dtype=np.intp)

        said = np.flatnonzero(sizes[layer.word])
        said = said[
            (np.diff(layer.word[said], prepend=-1) != 0) | (np.diff(layer.row[said], prepend=-1) != 0)
        ]
        word = layer.word[said]
        tokens = np.repeat(said, sizes[word])
        firsts = np.searchsorted(layer.row[tokens], np.arange(len(document) + 1))
        words = np.insert(parts[ranges((np.cumsum(sizes) - sizes)[word], sizes[word])], firsts, 0)
        self._matcher = Matcher(numbers, words, CLASSES)
        self._pieces = np.insert(layer.piece[tokens], firsts, 0)
        self._edges = firsts + np.arange(len(firsts))

    def says(self, pattern: str) -> Bools:
        """For each utterance: whether it holds the pattern."""
        found = self._matcher.as_mask(starts(self._matcher.find(pattern)))
        return np.logical_or.reduceat(found, self._edges)[:-1]

    def quotes(self, pattern: str, index: int) -> list[tuple[int, str]]:
        """Each match within an utterance, as written and with its place: first and longest first."""
        first, last = self._edges[index : index + 2]
        spans = sorted(
            (first + place, -length)
            for length, places in self._matcher.find(pattern).items()
            for place in np.flatnonzero(self._matcher.as_mask(places)[first:last]).tolist()
        )
        text = self._layer.texts[index]
        pieces = [piece.span() for piece in re.finditer(r"\S+", text)]
        return [
            (place, text[pieces[self._pieces[place]][0] : pieces[self._pieces[place - negated - 1]][1]])
            for place, negated in spans
        ]


def _plain(word: str, names: dict[str, list[str]]) -> str:
    if word in _IN_FULL:
        return _IN_FULL[word]
    if word.endswith("n't"):
        return f"{word[:-3]} not"
    if word[0].isdigit():
        return "#" + word.lstrip("0123456789")
    base, _, clitic = word.partition("'")
    return ("@" if base in names else base) + _CLITICS.get(clitic, "")
