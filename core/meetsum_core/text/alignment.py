"""Lines up a recognizer's words with the human ones."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from meetsum_core.text.words import tokenize

_SPELLINGS = {"ok": "okay", "mhm": "mm hmm", "alright": "all right"}


def spoken_words(text: str) -> list[str]:
    """Tokens with mere differences of spelling evened out."""
    return [word for token in tokenize(text) for word in _SPELLINGS.get(token, token).split()]


@dataclass(frozen=True)
class WordErrors:
    """Counts that add up across utterances and meetings before a rate is taken."""

    errors: int = 0
    words: int = 0

    def __add__(self, other: "WordErrors") -> "WordErrors":
        return WordErrors(self.errors + other.errors, self.words + other.words)

    @property
    def rate(self) -> float:
        return self.errors / max(self.words, 1)


def word_errors(pairs: Iterable[tuple[str, str]]) -> WordErrors:
    """Substitutions, deletions and insertions over pairs of human and recognized text."""
    errors = words = 0
    for human, recognized in pairs:
        said = spoken_words(human)
        errors += Levenshtein.distance(said, spoken_words(recognized))
        words += len(said)
    return WordErrors(errors, words)


def wrong_pieces(human: str, recognized: str) -> tuple[set[int], set[int]]:
    """The places in human.split() and in recognized.split() of the words that do not match."""
    said, heard = (
        [(place, word) for place, piece in enumerate(text.split()) for word in spoken_words(piece)]
        for text in (human, recognized)
    )
    edits = Levenshtein.editops([word for _, word in said], [word for _, word in heard])
    return (
        {said[edit.src_pos][0] for edit in edits if edit.tag != "insert"},
        {heard[edit.dest_pos][0] for edit in edits if edit.tag != "delete"},
    )
