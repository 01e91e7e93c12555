"""How likely a minute-taker is to write a candidate down."""

import numpy as np

from meetsum_core.common.arrays import Floats, logistic
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.evidence import Evidence, gather_evidence
from meetsum_core.keywords.habits import Habits
from meetsum_core.models import Arrays, Models
from meetsum_core.models.trees import Trees
from meetsum_core.text.function_words import word_set

PART = "keywords"
# Articles of German, Spanish, French, Italian, Portuguese and Dutch: a noun tends to follow.
_ARTICLES = word_set(
    "der die das den dem des ein eine einen einem einer el la los las un una del al le les du une il lo gli "
    "della o os a as um uma do da de het een"
)


class Salience:
    """Trees over the features, a direction among the word vectors, and the habits of single terms."""

    def __init__(self, arrays: Arrays) -> None:
        self._trees, self._direction, self._habits = Trees(arrays), arrays["direction"], Habits(arrays)

    def log_odds(self, evidence: Evidence) -> Floats:
        odds: Floats = self._trees.predict(evidence.matrix) + evidence.vectors @ self._direction
        return odds + self._habits.shifts(evidence)


def salience(candidates: Candidates, models: Models) -> Floats:
    """From 0 to 1."""
    if candidates.wording.document.is_english:
        return logistic(models.load(PART, Salience).log_odds(gather_evidence(candidates, models)))
    # With no statistics of the language: repeated words, long ones, and those that look like nouns.
    wording = candidates.wording
    noun = wording.term_means(wording.capitalized | wording.follows(wording.is_among(_ARTICLES)))
    letters = np.array([len(word.encode()) for word in wording.document.words])[candidates.word]
    weight: Floats = np.log1p(candidates.count) * np.minimum(letters, 9) / 9 * (0.5 + noun[candidates.term])
    return weight / (1 + weight)
