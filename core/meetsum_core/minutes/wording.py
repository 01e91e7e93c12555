"""A transcript in the plain wording that cue patterns are written for."""

import re
from collections import defaultdict

import numpy as np

from meetsum_core.arrays import Bools
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FILLERS, word_set
from meetsum_core.text.names import speakers_by_word

NAME = "NAME"

_PASSED_OVER = FILLERS | word_set(
    "just also actually really definitely basically certainly quickly simply obviously both already"
)
_IN_FULL = {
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
    """Lower case, unpunctuated and uncontracted, with no fillers or doubled words, and NAME for a speaker's.

    Each utterance is a line, and every word has a space on both sides.
    """

    def __init__(self, document: Document) -> None:
        layer, names = document.layers[0], speakers_by_word(document)
        plain = [_plain(word, names) for word in layer.vocabulary]
        said = np.array([bool(word) for word in plain], dtype=bool)[layer.word]
        word, row = layer.word[said], layer.row[said]
        fresh = (np.diff(word, prepend=-1) != 0) | (np.diff(row, prepend=-1) != 0)
        words = defaultdict(list)
        for index, number in zip(row[fresh].tolist(), word[fresh].tolist(), strict=True):
            words[index].append(plain[number])
        self.lines = [f" {' '.join(words[index])} " for index in range(len(document))]
        self._text = "".join(f"\n{line}" for line in self.lines) + "\n"
        self._ends = np.cumsum([len(line) + 1 for line in self.lines])

    def says(self, pattern: str) -> Bools:
        """For each utterance: whether it holds the pattern."""
        places = [match.start() for match in re.finditer(pattern, self._text)]
        holding = np.zeros(len(self.lines), dtype=bool)
        holding[np.searchsorted(self._ends, places, side="right")] = True
        return holding


def _plain(word: str, names: dict[str, list[str]]) -> str:
    if word in _PASSED_OVER:
        return ""
    if word in _IN_FULL:
        return _IN_FULL[word]
    if word.endswith("n't"):
        return f"{word[:-3]} not"
    base, _, clitic = word.partition("'")
    return (NAME if base in names else base) + _CLITICS.get(clitic, "")
