"""Lines up two readings of the same speech, word by word, in linear time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from meetsum_core.ingest.segments import Word
from meetsum_core.text.words import tokenize

_SHORT = 100  # words, up to which edit distance needs no anchors
_DRIFT = 10
_BLOCK = 2000  # edit distance is quadratic, so it is never given more words than this


def keys(pieces: Iterable[str]) -> list[str]:
    """What pieces are compared by: no case and no punctuation."""
    return list(map(_key, pieces))


@lru_cache(maxsize=2**14)
def _key(piece: str) -> str:
    return "".join(tokenize(piece))


def align(source: Sequence[str], target: Sequence[str]) -> list[tuple[int, bool]]:
    """For each source word, its place in the target and whether the same word stands there.

    Places never go back. An extra word takes the place of the word before it.
    """
    numbers: dict[str, int] = {}
    ours, theirs = ([numbers.setdefault(key, len(numbers)) for key in side] for side in (source, target))
    places: list[tuple[int, bool]] = []
    for (i, j), (next_i, next_j) in pairwise(_corners(ours, theirs)):
        for tag, first, last, place, _ in Levenshtein.opcodes(ours[i:next_i], theirs[j:next_j]).as_list():
            if tag == "delete":
                places += [(max(j + place - 1, 0), False)] * (last - first)
            else:
                places += [(j + place + step, tag == "equal") for step in range(last - first)]
    return places


def places_among(words: Sequence[Word], target: Sequence[Word]) -> list[int]:
    return [place for place, _ in align(keys([w.text for w in words]), keys([w.text for w in target]))]


def _corners(source: list[int], target: list[int]) -> Iterator[tuple[int, int]]:
    """Points that the alignment passes through, at most a block apart."""
    anchors = _anchors(source, target) if max(len(source), len(target)) > _SHORT else []
    if anchors:
        # Where one side covers only a part, its first and last words must not scatter over the rest.
        (i, j), (last_i, last_j) = anchors[0], anchors[-1]
        lead, tail = min(i, j) + _DRIFT, min(len(source) - last_i, len(target) - last_j) + _DRIFT
        anchors.insert(0, (max(i - lead, 0), max(j - lead, 0)))
        anchors.append((min(last_i + tail, len(source)), min(last_j + tail, len(target))))
    for (i, j), (next_i, next_j) in pairwise([(0, 0), *anchors, (len(source), len(target))]):
        steps = min(next_i - i, next_j - j) // _BLOCK + 1
        yield from ((i + (next_i - i) * n // steps, j + (next_j - j) * n // steps) for n in range(steps))
    yield len(source), len(target)


def _anchors(source: list[int], target: list[int]) -> list[tuple[int, int]]:
    """The longest chain, in order on both sides, of word triples that both say equally often."""
    ours, theirs = _triples(source), _triples(target)
    pairs = sorted(
        pair
        for triple, places in ours.items()
        if len(theirs.get(triple, ())) == len(places)
        for pair in zip(places, theirs[triple], strict=True)
    )
    tails: list[int] = []
    lengths = []
    for _, place in pairs:
        lengths.append(length := bisect_left(tails, place))
        tails[length : length + 1] = [place]
    chain: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - 1 - len(chain):
            chain.append(pair)
    # A triple that both say by chance lies off the line of its neighbours.
    steady = ((a, b) for a, b in pairwise(chain) if abs((a[0] - a[1]) - (b[0] - b[1])) <= _DRIFT)
    return sorted({anchor for pair in steady for anchor in pair})


def _triples(words: list[int]) -> dict[tuple[int, int, int], list[int]]:
    places = defaultdict(list)
    for place, triple in enumerate(zip(words, words[1:], words[2:], strict=False)):
        places[triple].append(place)
    return places
