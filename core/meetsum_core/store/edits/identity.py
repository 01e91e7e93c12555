"""Recognizes a meeting by its words, wherever its file lies and however its lines are cut.

Everything here is part of the stored format, so it shares nothing with the text package, which is free to
change between releases.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from zlib import crc32

_NOT_SPOKEN = re.compile(r"[\[{<][^\[\]{}<>]{0,40}[\]}>]|[^\w\s]|_")
_UNSPACED = "[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"
_FILLERS = frozenset({"ah", "eh", "er", "erm", "hm", "hmm", "mm", "mmhmm", "uh", "uhhuh", "uhm", "um"})
SKETCH_LENGTH = 40


def trace(text: str) -> bytes:
    """One byte for each word, blind to case, punctuation, [markers], fillers and stutters."""
    spoken = _NOT_SPOKEN.sub("", text.casefold())
    if not spoken.isascii():
        spoken = re.sub(_UNSPACED, r" \g<0> ", spoken)
    words = groupby(word for word in spoken.split() if word not in _FILLERS)
    return bytes(crc32(word.encode()) & 0xFF for word, _ in words)


def sketch(words: bytes) -> bytes:
    """A MinHash of a trace's word triples, short enough for a file's name. 0 marks an empty bin."""
    hashes = sorted({crc32(words[at : at + 3]) for at in range(max(1, len(words) - 2))}, reverse=True)
    least = {value % SKETCH_LENGTH: value for value in hashes}
    return bytes(least[at] // SKETCH_LENGTH % 255 + 1 if at in least else 0 for at in range(SKETCH_LENGTH))


def resemble(one: bytes, other: bytes) -> bool:
    """Whether two sketches are near enough for their traces to be worth comparing."""
    agreeing = [a == b for a, b in zip(one, other, strict=True) if a or b]
    return sum(agreeing) >= 0.2 * len(agreeing)


def same_meeting(one: bytes, other: bytes) -> bool:
    """Words may have been added, cut or corrected; but two traces that each say things of their own differ.

    The allowance grows faster than the length, since only short meetings are mostly set phrases.
    """
    if one == other:
        return True
    from rapidfuzz.distance import LCSseq

    shorter, longer = sorted((len(one), len(other)))
    allowance = min(2, shorter // 8) + shorter * min(0.2, shorter / 4000)
    return 2 * shorter > longer and shorter - LCSseq.similarity(one, other) <= allowance


def word_places(old: bytes, new: bytes, wanted: Iterable[int]) -> dict[int, int]:
    """Where some words of one trace stand in another. Those that were cut or changed are left out."""
    if old == new:
        return {place: place for place in wanted}
    from rapidfuzz.distance import Levenshtein

    blocks = Levenshtein.opcodes(old, new, score_hint=64).as_matching_blocks()
    moved = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    return {place: moved[place] for place in wanted if place in moved}
