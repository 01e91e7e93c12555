"""Who speaks when. Resemblyzer's encoder gives each phrase a voiceprint; these are put into too many
groups, which are merged for as long as two of them are the same voice."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from meetsum_core.common.arrays import Bools, Floats, Ints, divide, run_numbers, sum_by
from meetsum_core.common.speech import RATE, HeardWord, Samples
from meetsum_core.ingest.audio.sound import mono
from meetsum_core.ingest.audio.spectra import PER_SECOND, mel_power
from meetsum_core.ingest.sentences import ends_sentence
from meetsum_core.models.sessions import open_session

_SHORTEST_CLAUSE, _LONGEST_PHRASE = 0.8, 2.5  # seconds
_LOUDNESS = 0.1
_ONE_SIDED = 0.9  # of the balance: 13 dB between the channels
_TELLING = 0.7  # seconds; a shorter phrase joins a voice, but founds none
_FULL_WEIGHT = 2.0  # seconds
_SECONDS_A_GROUP, _MOST_GROUPS, _MOST_GROUPED = 8, 32, 2000
_SAME_VOICE, _SURELY_SAME = 0.9, 0.95  # likeness; the second holds even against a given number of speakers
_CHANGE_BETWEEN_SENTENCES, _CHANGE_WITHIN = 0.02, 0.2  # costs, in likeness times seconds
_LEAST_LEAD = 0.01  # of a turn's voice over the next likeliest, in the same unit
_encoder = cache(lambda: open_session(Path(__file__).parents[2] / "models" / "voices.onnx"))


class Voiceprint(NamedTuple):
    words: int
    seconds: float
    ends_sentence: bool
    balance: float  # from -1, only on the left channel, to 1, only on the right
    vector: bytes  # of length 1, as float16


def voiceprints(stereo: Samples, words: Sequence[HeardWord]) -> list[Voiceprint]:
    prints = []
    for phrase in _phrases(stereo, words):
        start, end = phrase[0].start, phrase[-1].end
        sound = mono(_part(stereo, start, end))
        power = mel_power(sound * (_LOUDNESS / max(float(sound.std()), 1e-6)), 40).T
        repeated = np.resize(power, (1, max(len(power), PER_SECOND), 40))
        vector = _encoder().run(None, {"mels": repeated})[0][0]
        packed = (vector / max(np.linalg.norm(vector), 1e-6)).astype(np.float16).tobytes()
        balance = _balance(stereo, start, end)
        prints.append(Voiceprint(len(phrase), end - start, ends_sentence(phrase[-1].text), balance, packed))
    return prints


def _phrases(stereo: Samples, words: Sequence[HeardWord]) -> Iterator[Sequence[HeardWord]]:
    """Runs of words that one person is likely to have said."""
    first = 0
    for last, word in enumerate(words, 1):
        start = words[first].start
        pauses = word.text.endswith(",") and word.end - start > _SHORTEST_CLAUSE
        if last == len(words) or ends_sentence(word.text) or pauses or _crosses(stereo, start, words[last]):
            count = min(int((word.end - start) / _LONGEST_PHRASE) + 1, last - first)
            yield from (words[part[0] : part[-1] + 1] for part in np.array_split(range(first, last), count))
            first = last


def _crosses(stereo: Samples, start: float, word: HeardWord) -> bool:
    return _side(_balance(stereo, start, word.start)) * _side(_balance(stereo, word.start, word.end)) < 0


def _balance(stereo: Samples, start: float, end: float) -> float:
    left, right = np.square(_part(stereo, start, end)).sum(axis=1).tolist()
    return float((right - left) / (right + left or 1))


def _side(balance: float) -> int:
    return (balance > _ONE_SIDED) - (balance < -_ONE_SIDED)


def _part(stereo: Samples, start: float, end: float) -> Samples:
    """A tenth of a second at least."""
    first = min(int(start * RATE), stereo.shape[1] - RATE // 10)
    return stereo[:, max(first, 0) : max(int(end * RATE), first + RATE // 10)]


def name_voices(prints: Sequence[Voiceprint], count: int | None) -> list[str | None]:
    """A speaker for each word, or None where it could as well be another."""
    vectors = np.array([np.frombuffer(each.vector, np.float16) for each in prints], float)
    weights = np.clip([each.seconds for each in prints], 0.1, _FULL_WEIGHT)
    sides = np.array([_side(each.balance) for each in prints])
    if {-1, 1} <= set(sides) and np.average(sides != 0, weights=weights) > 0.6:
        # A call with a channel for each end: voices on different channels have nothing in common.
        left = np.array([[each.balance < 0] for each in prints])
        vectors = np.hstack([vectors * left, vectors * ~left])
    costs = np.where([each.ends_sentence for each in prints], _CHANGE_BETWEEN_SENTENCES, _CHANGE_WITHIN)
    voices = np.full(len(prints), 0 if count == 1 else -1)
    if count != 1 and (weights > _TELLING).sum() > 1:
        voices = _voices(vectors, weights, costs, count)
    names = {voice: f"Speaker {n}" for n, voice in enumerate(dict.fromkeys(voices[voices >= 0].tolist()), 1)}
    return [names.get(voice) for voice in np.repeat(voices, [each.words for each in prints]).tolist()]


def _voices(vectors: Floats, weights: Floats, costs: Floats, count: int | None) -> Ints:
    telling = weights > _TELLING
    sample = np.flatnonzero(telling)[:: telling.sum() // _MOST_GROUPED + 1]
    groups = max(count or 2, min(int(weights[telling].sum() / _SECONDS_A_GROUP) + 1, _MOST_GROUPS))
    voices = np.full(len(vectors), -1)
    voices[sample] = fcluster(linkage(vectors[sample], "ward"), groups, "maxclust")
    while (members := _members(voices, telling)).shape[1] > 1:
        for _ in range(4):
            fits = _fits(vectors, members * weights[:, None]) * weights[:, None]
            voices = _best_path(fits, costs)
            members = voices[:, None] == np.arange(members.shape[1])
        if _members(voices, telling).shape != members.shape:
            continue
        likeness = _likeness(vectors, members * (weights * telling)[:, None])
        are_distinct = likeness.max() < (_SURELY_SAME if count else _SAME_VOICE)
        if are_distinct and len(likeness) <= (count or _MOST_GROUPS):
            return _without_doubtful(voices, fits, costs)
        kept, merged = np.unravel_index(likeness.argmax(), likeness.shape)
        voices[voices == merged] = kept
    return np.full(len(vectors), -1)  # one person, or several who sound alike


def _members(voices: Ints, telling: Bools) -> Bools:
    """A column for each voice that has two telling phrases."""
    found, sizes = np.unique(voices[telling & (voices >= 0)], return_counts=True)
    members: Bools = voices[:, None] == found[sizes > 1]
    return members


def _fits(vectors: Floats, shares: Floats) -> Floats:
    """The cosine of each phrase with each voice's other phrases."""
    sums = shares.T @ vectors
    dots = vectors @ sums.T
    return divide(dots - shares, np.sqrt(((sums**2).sum(axis=1) - 2 * shares * dots + shares**2).clip(0)))


def _likeness(vectors: Floats, shares: Floats) -> Floats:
    """How alike two voices' phrases are, against how alike each one's own are. About 1 for the same voice."""
    sums, own = shares.T @ vectors, np.diag((shares**2).sum(axis=0))
    mean = (sums @ sums.T - own) / (np.outer(shares.sum(axis=0), shares.sum(axis=0)) - own)
    within = mean.diagonal()
    return divide(mean - np.diag(within), np.sqrt(np.outer(within, within).clip(0)))


def _best_path(fits: Floats, costs: Floats) -> Ints:
    """Viterbi, where every change of voice after a phrase has the same cost."""
    totals = fits.copy()
    for at in range(1, len(fits)):
        totals[at] += np.maximum(totals[at - 1], totals[at - 1].max() - costs[at - 1])
    path: Ints = totals.argmax(axis=1)
    for at in reversed(range(len(fits) - 1)):
        if totals[at, path[at + 1]] >= totals[at, path[at]] - costs[at]:
            path[at] = path[at + 1]
    return path


def _without_doubtful(voices: Ints, fits: Floats, costs: Floats) -> Ints:
    """A sentence loses its speaker where its own sound speaks as much for another voice."""
    ends = np.cumsum(np.roll(costs == _CHANGE_BETWEEN_SENTENCES, 1))
    runs = run_numbers(run_numbers(voices) + ends)
    leads = fits[np.arange(len(fits)), voices][:, None] - fits
    totals = np.array([sum_by(runs, lead, 0) for lead in leads.T]).T[runs]
    totals[np.arange(len(fits)), voices] = np.inf
    return np.where(totals.min(axis=1) >= _LEAST_LEAD, voices, -1)
