"""Where annotators would look for each section of the minutes: two logistic regressions, one on the other."""

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, logistic
from meetsum_core.minutes.cues import Cues
from meetsum_core.minutes.features import phrase_features, plain_features
from meetsum_core.models import Arrays, Models, WordIndex
from meetsum_core.text.document import Counts, Document
from meetsum_core.text.ngrams import BUCKETS, damped, linear_scores, ngram_counts

PART = "minutes"
LEAST_WORDS = 5


class MinutesModel:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._general = WordIndex(arrays["general"])
        self._phrases = np.zeros((len(arrays["phrase_weights"]), BUCKETS))
        self._phrases[:, arrays["buckets"]] = arrays["phrase_weights"]

    def log_odds(self, document: Document, cues: Cues, models: Models) -> Floats:
        """Utterances by sections: that a line of that section is within 10 seconds."""
        arrays = self._arrays
        counts = phrase_counts(document, self._general.find(document.words) >= 0)
        by_wording = np.column_stack([linear_scores(counts, row, len(document)) for row in self._phrases])
        plain = plain_features(document, cues, models)
        matrix = feature_matrix(document, plain, by_wording + arrays["phrase_bases"])
        # A line unlike any in training, such as one endless turn, must not score without bound.
        odds: Floats = matrix.clip(*arrays["limits"]) @ arrays["weights"].T + arrays["bases"]
        return odds


def phrase_counts(document: Document, general: Bools) -> Counts:
    return damped(ngram_counts(document, general), len(document))


def feature_matrix(document: Document, plain: dict[str, list[Floats]], by_wording: Floats) -> Floats:
    likelihoods = logistic(by_wording) * (document.sizes >= LEAST_WORDS)[:, None]
    columns = [column for group in plain.values() for column in group]
    matrix = np.column_stack([*columns, *phrase_features(document, likelihoods)])
    roots: Floats = np.sign(matrix) * np.sqrt(np.abs(matrix))
    lines = roots[document.sizes >= LEAST_WORDS]
    unusual: Floats = roots - lines.sum(axis=0) / max(len(lines), 1)  # for this meeting
    return unusual
