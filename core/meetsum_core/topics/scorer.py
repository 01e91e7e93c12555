"""How likely each gap between utterances is to be a boundary."""

import numpy as np

from meetsum_core.arrays import Floats
from meetsum_core.models import Arrays
from meetsum_core.summarize.trees import Trees
from meetsum_core.text.ngrams import BUCKETS, linear_scores
from meetsum_core.topics.features import CUES, Gaps

PART = "topics"


class Network:
    """One hidden layer. Its errors differ from those of trees, so their mean beats either."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = {name.removeprefix("network_"): values for name, values in arrays.items()}

    def predict(self, matrix: Floats) -> Floats:
        weights = self._arrays
        inputs = standardized(matrix, weights["mean"], weights["spread"])
        hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0)
        odds: Floats = hidden @ weights["output"] + weights["output_bias"]
        return odds


def standardized(matrix: Floats, mean: Floats, spread: Floats) -> Floats:
    return ((matrix - mean) / spread).clip(-3, 4)


class GapScorer:
    def __init__(self, arrays: Arrays) -> None:
        self._trees, self._network = Trees(arrays), Network(arrays)
        self._cue_weights = np.zeros((len(CUES), BUCKETS))
        self._cue_weights[:, arrays["cue_buckets"]] = arrays["cue_weights"]

    def log_odds(self, gaps: Gaps) -> Floats:
        cues = [linear_scores(gaps.ngrams, weights, len(gaps.place)) for weights in self._cue_weights]
        matrix = gaps.matrix(cues)
        return (self._trees.predict(matrix) + self._network.predict(matrix)) / 2
