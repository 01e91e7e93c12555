"""The default ranker. A network judges each utterance; the speaker paper's model adds its opinion."""

import numpy as np

from meetsum_core.common.arrays import Floats, logistic
from meetsum_core.models import Models
from meetsum_core.results import Reason
from meetsum_core.summarize.best.candidates import Candidates
from meetsum_core.summarize.best.model import PART, Model
from meetsum_core.summarize.best.series import window_mean
from meetsum_core.summarize.best.variety import repeats
from meetsum_core.summarize.ranking import Ranking, best_first, last_resort
from meetsum_core.text.document import Document

# All in units of the network's output, where a line needs about 0.1 to enter a summary of 16%.
_MAXENT_SHARE = 0.15
_FOR_A_CUE_POINT, _FREE_CUE_POINTS = 0.1, 1.25
_FRAGMENT_COST = 0.5
_REPEAT_COST = 1.0
_USUAL_WORTH, _STEEPNESS = 0.2, 6  # only spread the scores over 0 to 1


class Judgement:
    """All of `best` that does not depend on the normalization levels, so that changing them is quick."""

    def __init__(self, document: Document, cue_points: Floats, models: Models) -> None:
        """`cue_points` say how plainly each utterance states a decision, a task or a problem."""
        self._candidates = candidates = Candidates(document, models)
        if not len(candidates):
            return
        self._model = models.load(PART, Model)
        self._signals = self._model.signals(candidates)
        self._worth = self._model.predict(self._signals)
        # A conclusion brings no new words, and the corpora rarely state one, so the network underrates it.
        stated = _FOR_A_CUE_POINT * (cue_points[candidates.indices] - _FREE_CUE_POINTS).clip(0, 2)
        content = candidates.over_words(document.is_content.astype(float))
        fragment = -_FRAGMENT_COST * np.maximum((5 - candidates.sizes) / 3, 2 - content).clip(0, 1)
        repeated = np.zeros(len(candidates))
        order = np.argsort(-(self._worth + stated + fragment), kind="stable")
        repeated[repeats(candidates, order)] = -_REPEAT_COST
        self._adjustments = {
            "states a decision, task or problem": stated,
            "too short to stand alone": fragment,
            "repeats a better line": repeated,
        }

    def rank(self, maxent: Floats, maxent_at_all_levels: Floats, norm: tuple[str, ...]) -> Ranking:
        candidates = self._candidates
        scores = last_resort(candidates.document)
        if not len(candidates):
            return Ranking(scores, best_first(scores))
        # What leaving out a level does to the paper's model, it does here in full.
        opinion = (maxent - (1 - _MAXENT_SHARE) * maxent_at_all_levels)[candidates.indices]
        # New words crowd into a meeting's start, and the summary would too.
        reach = max(len(candidates) // 8, 20)
        trend = window_mean(self._worth + opinion, -reach, reach)
        worth = self._worth + opinion - trend + sum(self._adjustments.values())
        scores[candidates.indices] = logistic(_STEEPNESS * (worth - _USUAL_WORTH))
        pushes = self._adjustments | {
            f"levels ({', '.join(norm)})": opinion - opinion.mean(),
            "balance over the meeting": trend.mean() - trend,
        }

        def reasons(index: int) -> list[Reason]:
            if index not in candidates.indices:
                return [Reason("no content word", -1.0)]
            place = int(np.searchsorted(candidates.indices, index))
            others = [Reason(name, float(push[place])) for name, push in pushes.items() if push[place]]
            return self._reasons_of_network(place) + others

        return Ranking(scores, best_first(scores), reasons)

    def _reasons_of_network(self, place: int) -> list[Reason]:
        """What the score would lose if one group of signals had the meeting's usual values."""
        own = {name: columns[[place]] for name, columns in self._signals.items()}
        predict = self._model.predict
        return [
            Reason(name, (predict(own) - predict(own | {name: columns.mean(axis=0, keepdims=True)})).item())
            for name, columns in self._signals.items()
        ]
