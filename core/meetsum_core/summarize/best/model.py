"""The fitted half of `best`: a linear score for cue phrases, under a small network over all signals."""

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.models import Arrays
from meetsum_core.models.network import Network
from meetsum_core.summarize.best import content, delivery
from meetsum_core.summarize.best.candidates import Candidates
from meetsum_core.summarize.best.series import shifted, window_mean
from meetsum_core.text.document import Counts
from meetsum_core.text.ngrams import damped, linear_scores, ngram_counts

PART = "best"
WORDING = "wording"
_MEASURED = {
    "length": delivery.length,
    "fluency": delivery.fluency,
    "place in the meeting": delivery.place,
    "speaker and turn": delivery.turns,
    "reactions and pauses": delivery.reactions,
    "key terms": content.key_terms,
    "first mentions": content.first_mentions,
    "closeness to the subject": content.meaning,
}
GROUPS = (*_MEASURED, WORDING)

Signals = dict[str, Floats]  # a group's name -> candidates by its columns


def measure(candidates: Candidates) -> Signals:
    """All groups but the wording, which needs fitted weights."""
    return {name: np.column_stack(group(candidates)) for name, group in _MEASURED.items()}


def phrases(candidates: Candidates) -> Counts:
    return damped(candidates.narrowed(ngram_counts(candidates.document)), len(candidates))


def wording(scores: Floats) -> Floats:
    """The columns made from the cue-phrase scores: an utterance's own, and its neighbours'."""
    near, far = (window_mean(scores, -reach, reach) for reach in (4, 15))
    mean = scores.mean()
    return np.column_stack([scores, scores - mean, shifted(scores, -1), shifted(scores, 1), near, far - mean])


class Model:
    def __init__(self, arrays: Arrays) -> None:
        self._phrases, self._network = arrays["phrases"], Network(arrays)

    def signals(self, candidates: Candidates) -> Signals:
        scores = np.zeros(len(candidates))
        if candidates.document.is_english:
            scores = linear_scores(phrases(candidates), self._phrases, len(candidates))
        return measure(candidates) | {WORDING: wording(scores)}

    def predict(self, signals: Signals) -> Floats:
        """How much more each candidate is worth, word for word, than its meeting's usual one."""
        return self._network.predict(np.hstack(list(signals.values())))
