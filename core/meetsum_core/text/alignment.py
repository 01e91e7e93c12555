"""Lines up a recognizer's words with the human ones."""

from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from meetsum_core.text.words import tokenize

_SPELLINGS = {"ok": "okay", "mhm": "mm hmm", "alright": "all right"}


def spoken_words(text: str) -> list[str]:
    """Tokens with mere differences of spelling evened out."""
    return [word for token in tokenize(text) for word in _SPELLINGS.get(token, token).split()]


def word_error_rate(pairs: Iterable[tuple[str, str]]) -> float:
    """Substitutions, deletions and insertions over pairs of human and recognized text."""
    errors = words = 0
    for human, recognized in pairs:
        said = spoken_words(human)
        errors += Levenshtein.distance(said, spoken_words(recognized))
        words += len(said)
    return errors / max(words, 1)


def wrong_pieces(human: str, recognized: str) -> tuple[set[int], set[int]]:
    """The places in human.split() and in recognized.split() of the words that do not match."""
    said, heard = (
        [(place, word) for place, piece in enumerate(text.split()) for word in spoken_words(piece)]
        for text in (human, recognized)
    )
    edits = Levenshtein.editops([word for _, word in said], [word for _, word in heard])
    missed = {said[edit.src_pos][0] for edit in edits if edit.tag != "insert"}
    return missed, {heard[edit.dest_pos][0] for edit in edits if edit.tag != "delete"}
