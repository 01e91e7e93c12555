"""N-best lists from the corpora's .da-asr files: each padded line is trimmed, and given alternatives."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

from meetsum_core.common.lazy import LazySequence
from meetsum_core.ingest import read_text
from meetsum_core.ingest.formats.da_spelling import asr_spelling
from meetsum_core.ingest.formats.dialogue_acts import parse_rows
from meetsum_core.meeting import MADE_DEPTH, Hypothesis, Meeting, Recognition, Utterance
from meetsum_core.models import SHIPPED, Arrays, Models, unpack_words
from meetsum_core.text.alignment import spoken_words

_PAIRED = 6  # only the likeliest few repairs are tried two at a time
# The cost of each word by which a stretch falls short. Without it, misheard words at the edges are cut off.
_SHORTFALL = 0.75


def trimmed_asr(path: Path) -> Callable[[Utterance], str]:
    """Gives an utterance's 1-best from a .da-asr file, which is read when the first is asked for."""

    @cache
    def padded_lines() -> dict[str, str]:
        return {row[0]: row[-1] for row in parse_rows(read_text(path), path.name)}

    return lambda utterance: trim(asr_spelling(padded_lines().get(utterance.id, "")), utterance.text)


def with_corpus_asr(meeting: Meeting, path: Path, models: Models = SHIPPED) -> Meeting:
    """Adds a .da-asr file, if there is one. It is read, trimmed and expanded only when first needed."""
    if not (path.is_file() and path.stat().st_size):
        return meeting
    one_best = trimmed_asr(path)

    def hypotheses(index: int) -> tuple[Hypothesis, ...]:
        return models.load("confusions", _Confusions).expand(one_best(meeting.utterances[index]))

    lists = LazySequence(len(meeting.utterances), hypotheses)
    origin = "corpus 1-best trimmed to each DA, with derived alternatives"
    return replace(meeting, asr=Recognition(lists, MADE_DEPTH, origin, derived=True))


class _Confusions:
    """Makes alternatives for a bare 1-best, from a table of the recognizers' usual confusions."""

    def __init__(self, arrays: Arrays) -> None:
        # What was said, with its odds against the recognized word being right. "" is a word not said.
        self._repairs: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
        table = unpack_words(arrays["heard"]), arrays["odds"].tolist(), unpack_words(arrays["said"])
        for heard, odds, said in zip(*table, strict=True):
            self._repairs[heard].append((odds, said))

    def expand(self, best: str) -> tuple[Hypothesis, ...]:
        """The 1-best, then its likeliest variants with one or two words repaired."""
        words = best.split()
        repairs = [
            (odds, place, said)
            for place, word in enumerate(words)
            for odds, said in self._repairs.get(word.lower(), ())
        ]
        repairs = sorted(repairs, reverse=True)[:MADE_DEPTH]
        edits = [(odds, [(place, said)]) for odds, place, said in repairs]
        pairs = combinations(repairs[:_PAIRED], 2)
        edits += [(a[0] * b[0], [a[1:], b[1:]]) for a, b in pairs if a[1] != b[1]]
        texts = [best]
        for _, changes in sorted(edits, reverse=True)[: MADE_DEPTH + 2]:
            variant = words.copy()
            for place, said in changes:
                variant[place] = said
            texts.append(" ".join(filter(None, variant)))
        return tuple(map(Hypothesis, filter(None, dict.fromkeys(texts))))[:MADE_DEPTH]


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
