"""Recognizes a meeting by its words, wherever its file lies and however its lines are cut.

Traces and sketches are part of the stored format, so this shares nothing with the text package, which is
free to change between releases.
"""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from zlib import crc32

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


def resemble(one: bytes, other: bytes) -> bool:
    """Whether two sketches are near enough for their traces to be worth comparing."""
    agreeing = [a == b for a, b in zip(one, other, strict=True) if a or b]
    return sum(agreeing) >= 0.2 * len(agreeing)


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


def share_half(one: bytes, other: bytes) -> bool:
    shorter, longer = sorted((one, other), key=len)
    triples = {longer[at : at + 3] for at in range(len(longer))}
    return 2 * sum(shorter[at : at + 3] in triples for at in range(len(shorter))) > len(shorter)


def says_the_same(old: str, new: str, *, any_correction: bool) -> bool:
    """Words may be respelled, added or cut, but no negation or figure. `any_correction` lets all
    but negations change."""
    before, after = spoken_words(old), spoken_words(new)
    for tag, start, end, new_start, new_end in Levenshtein.opcodes(before, after).as_list():
        gone, come = before[start:end], after[new_start:new_end]
        if tag == "equal" or (tag == "insert" and start in (0, len(before)) and len(come) > 2):
            continue  # or the line was joined to its neighbour
        if sum(map(_is_negation, gone)) != sum(map(_is_negation, come)):
            return False
        was, is_now = "".join(gone), "".join(come)
        if any_correction or "".join(before) == "".join(after):
            continue
        reversed_ = any(
            f"{prefix}{was}" == is_now or f"{prefix}{is_now}" == was for prefix in ("un", "in", "dis")
        )
        if re.sub(r"\D", "", was) != re.sub(r"\D", "", is_now) or (
            gone and come and (reversed_ or Indel.normalized_similarity(was, is_now) < 0.6)
        ):
            return False
    return True


def _is_negation(word: str) -> bool:
    return bool(_NEGATION.fullmatch(word))


def word_places(old: bytes, new: bytes, wanted: Iterable[int]) -> dict[int, int]:
    """Where some words of one trace stand in another. Those that were cut or changed are left out."""
    if old == new:
        return {place: place for place in wanted}
    blocks = Levenshtein.opcodes(old, new, score_hint=64).as_matching_blocks()
    moved = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    return {place: moved[place] for place in wanted if place in moved}
