"""Which passage answers a question: a small network fitted on QMSum's questions."""

import numpy as np

from meetsum_core.common.arrays import Floats, divide
from meetsum_core.models import Arrays, WordIndex
from meetsum_core.models.network import Network
from meetsum_core.questions.features import passage_features
from meetsum_core.questions.matching import Matches
from meetsum_core.questions.parsing import Question
from meetsum_core.questions.passages import Passages

PART = "questions"
_SHARPNESS = 1.5


class QuestionModel:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._words = WordIndex(arrays["words"])

    def reliability(self, matches: Matches) -> Floats:
        """How well each term has pointed at answers."""
        reliability: Floats = self._arrays["reliability"][self._words.find(matches.words)]
        return reliability

    def matrix(self, passages: Passages, question: Question, matches: Matches) -> Floats:
        expected = gist(matches) @ self._arrays["expectations"]
        groups = passage_features(passages, question, matches, self.reliability(matches), expected)
        return np.column_stack([column for columns in groups.values() for column in columns])

    def chances(self, passages: Passages, question: Question, matches: Matches) -> Floats:
        """For each utterance, the probability that it lies in the passage that answers."""
        scores = Network(self._arrays).predict(self.matrix(passages, question, matches))
        return passages.covering(softmax(_SHARPNESS * scores))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max())
    return divide(odds, odds.sum())


def gist(matches: Matches) -> Floats:
    """The question's meaning as a unit vector."""
    total = (matches.asked.clip(0.5) * (matches.log_ranks - 4).clip(1)) @ matches.vectors
    return divide(total, float(np.linalg.norm(total)))
