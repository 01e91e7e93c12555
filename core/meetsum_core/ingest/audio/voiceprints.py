"""How each phrase of a clip sounds, by Resemblyzer's speaker encoder."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from meetsum_core.common.speech import RATE, HeardWord, Samples
from meetsum_core.ingest.audio.sound import mono
from meetsum_core.ingest.audio.spectra import PER_SECOND, mel_power
from meetsum_core.ingest.sentences import ends_sentence
from meetsum_core.models.sessions import open_session

_SHORTEST_CLAUSE, _LONGEST_PHRASE = 0.8, 2.5  # seconds
_LOUDNESS = 0.1
_ONE_SIDED = 0.9  # of the balance: 13 dB between the channels
_encoder = cache(lambda: open_session(Path(__file__).parents[2] / "models" / "voices.onnx"))


class Voiceprint(NamedTuple):
    words: int
    seconds: float
    ends_sentence: bool
    balance: float  # from -1, only on the left channel, to 1, only on the right
    vector: bytes  # of length 1, as float16

    @property
    def side(self) -> int:
        return _side(self.balance)


def voiceprints(stereo: Samples, words: Sequence[HeardWord]) -> list[Voiceprint]:
    prints = []
    for phrase in _phrases(stereo, words):
        start, end = phrase[0].start, phrase[-1].end
        sound = mono(_part(stereo, start, end))
        power = mel_power(sound * (_LOUDNESS / max(float(sound.std()), 1e-6)), 40).T
        repeated = np.resize(power, (1, max(len(power), PER_SECOND), 40))
        vector = _encoder().run(None, {"mels": repeated})[0][0]
        packed = (vector / max(np.linalg.norm(vector), 1e-6)).astype(np.float16).tobytes()
        prints.append(
            Voiceprint(
                len(phrase), end - start, ends_sentence(phrase[-1].text), _balance(stereo, start, end), packed
            )
        )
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
