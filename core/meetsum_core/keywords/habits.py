"""What the training minutes did with single terms. Most of it holds only in the corpora's own fields."""

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide, ranges, sum_by
from meetsum_core.keywords.evidence import Evidence
from meetsum_core.models import Arrays, WordIndex

_FAMILIAR = (0.6, 0.75)  # the share of well-known terms at which habits start to count, and count in full
_WELL_KNOWN = 4  # segments
_EVERYDAY_RANK = 8.0  # the commonest 3,000 words
_PRIOR = 0.2


class Habits:
    """Shifts of log odds. A case is a term in a training segment; the cases stand term by term."""

    def __init__(self, arrays: Arrays) -> None:
        self._terms, self._arrays = WordIndex(arrays["terms"]), arrays
        self._cases = arrays["cases"].astype(np.intp)  # how many each term has
        self._segments = int(arrays["case_segment"].max(initial=0)) + 1

    def shifts(self, evidence: Evidence) -> Floats:
        places, features = self._terms.find(evidence.terms), evidence.features
        habit = self._arrays["habit"][places]
        # That "guess" never reaches minutes holds in any field. That "design" does holds in design meetings.
        general: Floats = habit * ((habit < 0) & (features["commonness"] < _EVERYDAY_RANK))
        known = np.average(self._cases[places] >= _WELL_KNOWN, weights=features["weight"] ** 3)
        trust = float(np.interp(known, _FAMILIAR, (0, 1)))
        if not trust:
            return general
        cuts = np.flatnonzero(np.diff(evidence.topic)) + 1
        by_topic = map(self._among_similar, np.split(places, cuts), np.split(features["count"], cuts))
        particular: Floats = habit + np.concatenate(list(by_topic))
        return (1 - trust) * general + trust * particular

    def _among_similar(self, places: Ints, count: Floats) -> Floats:
        """How much more often each of a topic's terms was written in the segments that resemble it."""
        lengths = self._cases[places]
        case = ranges((np.cumsum(self._cases) - self._cases)[places], lengths)
        owner = np.repeat(np.arange(len(places)), lengths)
        segment, weight, surplus, information = (
            self._arrays[f"case_{name}"][case] for name in ("segment", "weight", "surplus", "information")
        )
        profile = profile_weights(count, lengths, self._segments)
        cosine = divide(
            sum_by(segment, profile[owner] * weight, self._segments), float(np.linalg.norm(profile))
        )
        likeness = (cosine - cosine.mean()).clip(0)[segment]
        return sum_by(owner, likeness * surplus, len(places)) / (
            sum_by(owner, likeness * information, len(places)) + _PRIOR
        )


def profile_weights(count: Floats, segments_with: Ints, segments: int) -> Floats:
    """TF-IDF, and zero for an unknown term."""
    weights: Floats = np.log1p(count) * np.log(segments / np.maximum(segments_with, 1)) * (segments_with > 0)
    return weights
