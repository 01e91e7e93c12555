"""Cuts a padded line of corpus ASR down to the stretch that belongs to its dialogue act."""

from meetsum_core.text.alignment import spoken_words


def trim(padded: str, human: str) -> str:
    """The stretch of `padded` nearest to `human` by edit distance. Only its ends are cut."""
    said = spoken_words(human)
    pieces = padded.split()
    heard = [(place, word) for place, piece in enumerate(pieces) for word in spoken_words(piece)]
    if not (said and heard):
        return ""
    words = [word for _, word in heard]
    ending_at = _distances(said, words, free_start=True)
    end = len(words) - ending_at[::-1].index(min(ending_at))
    by_length = _distances(said[::-1], words[:end][::-1], free_start=False)
    length = min(range(1, end + 1), key=lambda n: (by_length[n - 1], -n))
    return " ".join(pieces[heard[end - length][0] : heard[end - 1][0] + 1])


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
