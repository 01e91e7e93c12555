"""How likely each gap between utterances is to be a boundary."""

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.models import Arrays
from meetsum_core.models.network import Network
from meetsum_core.models.trees import Trees
from meetsum_core.text.ngrams import BUCKETS, linear_scores
from meetsum_core.topics.features import CUES, Gaps

PART = "topics"


class GapScorer:
    def __init__(self, arrays: Arrays) -> None:
        self._trees, self._network = Trees(arrays), Network(arrays)
        self._cue_weights = np.zeros((len(CUES), BUCKETS))
        self._cue_weights[:, arrays["cue_buckets"]] = arrays["cue_weights"]

    def log_odds(self, gaps: Gaps) -> Floats:
        cues = [linear_scores(gaps.ngrams, weights, len(gaps.place)) for weights in self._cue_weights]
        matrix = gaps.matrix(cues)
        return (self._trees.predict(matrix) + self._network.predict(matrix)) / 2
