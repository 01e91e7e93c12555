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
    end = _nearest_prefix(said, words, free_start=True)
    length = _nearest_prefix(said[::-1], words[:end][::-1], free_start=False)
    return " ".join(pieces[heard[end - length][0] : heard[end - 1][0] + 1])


def _nearest_prefix(pattern: list[str], text: list[str], *, free_start: bool) -> int:
    """The length of the longest that is nearest to `pattern`, by Myers' bit-parallel edit distance."""
    places: dict[str, int] = {}
    for place, word in enumerate(pattern):
        places[word] = places.get(word, 0) | 1 << place
    everything, last = (1 << len(pattern)) - 1, len(pattern) - 1
    rises, falls, distance = everything, 0, len(pattern)
    costs = []
    for length, word in enumerate(text, 1):
        matches = places.get(word, 0) | falls
        level = (((matches & rises) + rises) ^ rises) | matches
        up, down = falls | ~(level | rises), rises & level
        distance += (up >> last & 1) - (down >> last & 1)
        costs.append(distance + _SHORTFALL * max(0, len(pattern) - length))
        up = up << 1 | (not free_start)
        rises, falls = (down << 1 | ~(level | up)) & everything, up & level & everything
    return len(costs) - costs[::-1].index(min(costs))
