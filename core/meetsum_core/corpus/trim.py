"""Cuts a padded line of corpus ASR down to the stretch that belongs to its dialogue act."""

from meetsum_core.text.alignment import spoken_words

# The cost of each word by which a stretch falls short. Without it, misheard words at the edges are cut off.
_SHORTFALL = 0.75


def trim(padded: str, human: str) -> str:
    """The stretch of `padded` nearest to `human` by edit distance. Only its ends are cut."""
    said = spoken_words(human)
    pieces = padded.split()
    heard = [(place, word) for place, piece in enumerate(pieces) for word in spoken_words(piece)]
    if not (said and heard):
        return ""
    words = [word for _, word in heard]
    end = _best_length(_distances(said, words, free_start=True), len(said))
    length = _best_length(_distances(said[::-1], words[:end][::-1], free_start=False), len(said))
    return " ".join(pieces[heard[end - length][0] : heard[end - 1][0] + 1])


def _best_length(distances: list[int], wanted: int) -> int:
    return -min((distance + _SHORTFALL * max(0, wanted - n), -n) for n, distance in enumerate(distances, 1))[
        1
    ]


def _distances(pattern: list[str], text: list[str], *, free_start: bool) -> list[int]:
    """The edit distance from `pattern` to each prefix of `text`, by Myers' bit-parallel method."""
    places: dict[str, int] = {}
    for place, word in enumerate(pattern):
        places[word] = places.get(word, 0) | 1 << place
    everything, last = (1 << len(pattern)) - 1, len(pattern) - 1
    rises, falls, distance = everything, 0, len(pattern)
    distances = []
    for word in text:
        matches = places.get(word, 0) | falls
        level = (((matches & rises) + rises) ^ rises) | matches
        up, down = falls | ~(level | rises), rises & level
        distance += (up >> last & 1) - (down >> last & 1)
        distances.append(distance)
        up = up << 1 | (not free_start)
        rises, falls = (down << 1 | ~(level | up)) & everything, up & level & everything
    return distances
