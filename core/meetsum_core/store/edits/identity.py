"""Recognizes a meeting by its words, wherever its file lies and however its lines are cut.

Traces and sketches are part of the stored format, so this shares nothing with the text package, which is
free to change between releases.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from zlib import crc32

import numpy as np
from rapidfuzz.distance import Indel, LCSseq, Levenshtein

_NOT_SPOKEN = re.compile(r"[\[{<][^\[\]{}<>]{0,40}[\]}>]|[^\w\s]|_")
_UNSPACED = "[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"
_FILLERS = frozenset({"ah", "eh", "er", "erm", "hm", "hmm", "mm", "mmhmm", "uh", "uhhuh", "uhm", "um"})
_NEGATION = re.compile(
    r"no|not|never|none|nobody|nothing|neither|nor|without|cannot|(do|does|did|is|are|was|were|wo|ca|has|have|had|\w+ould)nt"
)
SKETCH_LENGTH = 40
LONGEST_SCRIPT = 500  # words; up to here, two meetings may differ in no more than a correction does


def spoken_words(text: str) -> list[str]:
    """Blind to case, punctuation, [markers], fillers and stutters."""
    spoken = _NOT_SPOKEN.sub("", text.casefold())
    if not spoken.isascii():
        spoken = re.sub(_UNSPACED, r" \g<0> ", spoken)
    return [word for word, _ in groupby(word for word in spoken.split() if word not in _FILLERS)]


def trace(text: str) -> bytes:
    return bytes(crc32(word.encode()) & 0xFF for word in spoken_words(text))


def sketch(words: bytes) -> bytes:
    """A MinHash of a trace's word triples, short enough for a file's name. 0 marks an empty bin."""
    hashes = sorted({crc32(words[at : at + 3]) for at in range(max(1, len(words) - 2))}, reverse=True)
    least = {value % SKETCH_LENGTH: value for value in hashes}
    return bytes(least[at] // SKETCH_LENGTH % 255 + 1 if at in least else 0 for at in range(SKETCH_LENGTH))


def sketches_of_openings(words: bytes) -> list[bytes]:
    """Of the whole, its first third, its first ninth and so on: one is near that of any earlier state."""
    return [sketch(words), *(sketches_of_openings(words[: len(words) // 3]) if len(words) > 8 else ())]


def resemble(own: Sequence[bytes], others: Sequence[bytes]) -> list[bool]:
    """For each of the other sketches, whether it is near enough to an own one to compare their traces."""
    ours, theirs = (np.frombuffer(b"".join(s), np.uint8).reshape(-1, SKETCH_LENGTH) for s in (own, others))
    filled = (ours[:, None] | theirs) > 0
    agreeing = filled & (ours[:, None] == theirs)
    near: list[bool] = (5 * agreeing.sum(axis=2) >= filled.sum(axis=2)).any(axis=0).tolist()
    return near


def is_revised(old: bytes, new: bytes) -> bool:
    """Words may have been added, cut or corrected; but traces that each have a passage of their own differ.

    The allowance grows faster than the length, since only short meetings are mostly set phrases.
    """
    new = new[: 2 * len(old)]
    shorter = min(len(old), len(new))
    blocks = [(b.a, b.b, b.size) for b in Indel.opcodes(old, new).as_matching_blocks() if b.size > 2]
    ends = [(0, 0, 0), *blocks, (len(old), len(new), 0)]
    gaps = (min(a - left - size, b - right - size) for (left, right, size), (a, b, _) in pairwise(ends))
    allowance = min(3, shorter // 8) + shorter * min(0.2, shorter / 4000)
    return (
        2 * len(new) > len(old)
        and shorter - LCSseq.similarity(old, new) <= allowance
        and sum(gap for gap in gaps if gap > 7) <= 0.03 * shorter
    )


def likeness(old: bytes, new: bytes) -> int:
    return LCSseq.similarity(old, new[: 2 * len(old)])


def says_the_same(old: str, new: str, *, any_correction: bool) -> bool:
    """Words may be respelled, added or cut, but no negation or figure. `any_correction` lets all
    but negations change."""
    before, after = spoken_words(old), spoken_words(new)
    for tag, start, end, new_start, new_end in Levenshtein.opcodes(before, after).as_list():
        gone, come = before[start:end], after[new_start:new_end]
        if tag == "equal" or (tag == "insert" and start in (0, len(before)) and len(come) > 2):
            continue  # or the line was joined to its neighbour
        if len([*filter(_NEGATION.fullmatch, gone)]) != len([*filter(_NEGATION.fullmatch, come)]):
            return False
        was, is_now = "".join(gone), "".join(come)
        if any_correction or "".join(before) == "".join(after):
            continue
        is_opposite = any(prefix + was == is_now or prefix + is_now == was for prefix in ("un", "in", "dis"))
        is_another_word = gone and come and (is_opposite or Indel.normalized_similarity(was, is_now) < 0.6)
        if is_another_word or re.sub(r"\D", "", was) != re.sub(r"\D", "", is_now):
            return False
    return True


def word_places(old: bytes, new: bytes) -> dict[int, int]:
    """Where the words of one trace stand in another. Those that were cut or changed are left out."""
    blocks = Levenshtein.opcodes(old, new, score_hint=64).as_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}
