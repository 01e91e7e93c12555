"""Where the answer to a question lies: a logistic regression fitted on QMSum's questions."""

import numpy as np

from meetsum_core.arrays import Floats, divide
from meetsum_core.models import Arrays, WordIndex
from meetsum_core.questions.features import Talk, question_features, term_weights
from meetsum_core.questions.matching import Matches

PART = "questions"


class QuestionModel:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._words = WordIndex(arrays["words"])

    def term_weights(self, talk: Talk, matches: Matches) -> Floats:
        return term_weights(talk, matches, self._arrays["reliability"][self._words.find(matches.words)])

    def features(self, talk: Talk, matches: Matches, speakers: frozenset[str]) -> dict[str, list[Floats]]:
        expected = gist(matches) @ self._arrays["expectations"]
        return question_features(talk, matches, self.term_weights(talk, matches), speakers, expected)

    def evidence(self, talk: Talk, matches: Matches, speakers: frozenset[str]) -> dict[str, Floats]:
        """By group of features: what it adds to each utterance's log odds, against the meeting's average."""
        weights = iter(self._arrays["weights"])
        sums = {
            group: np.sum([column * next(weights) for column in columns], axis=0)
            for group, columns in self.features(talk, matches, speakers).items()
        }
        return {group: values - values.mean() for group, values in sums.items()}


def gist(matches: Matches) -> Floats:
    """The question's meaning as a unit vector."""
    total = (matches.asked.clip(0.5) * (matches.log_ranks - 4).clip(1)) @ matches.vectors
    return divide(total, float(np.linalg.norm(total)))
