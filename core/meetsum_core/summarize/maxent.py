"""The speaker paper's ranker: a maximum entropy (logistic) model over the normalized features."""

import numpy as np

from meetsum_core.common.arrays import Floats, logistic
from meetsum_core.models import Arrays, Models
from meetsum_core.results import Reason
from meetsum_core.summarize.features import FAMILIES, PaperFeatures, columns_of, mix_of
from meetsum_core.summarize.ranking import Ranking, best_first, last_resort
from meetsum_core.text.document import Document

PART = "maxent"


def model_name(norm: tuple[str, ...], is_asr: bool) -> str:
    return "+".join(("asr" if is_asr else "human", *norm))


def rank(document: Document, features: PaperFeatures, norm: tuple[str, ...], models: Models) -> Ranking:
    stored: Arrays = models.load(PART, dict)
    weights = stored[model_name(norm, document.is_asr)]
    mix = mix_of(norm, document.is_asr)
    columns = columns_of(mix)
    pushes = features.matrix(columns) * weights[:-1]

    def reasons(index: int) -> list[Reason]:
        if index not in features.candidates:
            return [Reason("only stop words", -1.0)]
        over_usual = pushes[np.searchsorted(features.candidates, index)] - pushes.mean(axis=0)
        by_column = dict(zip(columns, over_usual.tolist(), strict=True))
        return [
            Reason(f"{family} ({level})", sum(by_column[name, level] for name in FAMILIES[family]))
            for family, levels in mix.items()
            for level in levels
        ]

    scores = posteriors(document, features, pushes.sum(axis=1) + weights[-1])
    return Ranking(scores, best_first(scores), reasons)


def posteriors(document: Document, features: PaperFeatures, log_odds: Floats) -> Floats:
    """A score for every utterance."""
    scores = last_resort(document)
    scores[features.candidates] = logistic(log_odds)
    return scores
