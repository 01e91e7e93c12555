"""Fits the speaker paper's classifier anew, and scores it on meetings that it was not fitted on."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints
from meetsum_core.corpus import catalog
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.rouge import Extracts
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.experiments.study import Study, in_summary
from meetsum_core.settings import Settings, Size
from meetsum_core.summarize.features import Mix, columns_of
from meetsum_core.summarize.maxent import posteriors
from meetsum_core.summarize.ranking import best_first
from meetsum_core.summarize.selection import select
from meetsum_core.training.held_out import folds
from meetsum_core.training.maxent import fit_weights

FOLDS = 5
Column = tuple[str, int]  # a metric, and the summary's percentage of the words


def scoring(case: Case, side: Settings) -> Callable[[str, Ints], float]:
    """Gives a metric of some utterances in percent, quickly."""
    scorer = SummaryScorer(case.meeting, case.annotations)
    extracts = Extracts(scorer.rouge, case.analysis.view(side).texts)

    def score(metric: str, chosen: Ints) -> float:
        if metric in ("R-1", "R-2"):
            return 100 * scorer.rouge.rouge_n(extracts.of(chosen), int(metric[-1])).f
        return 100 * (scorer.pyramid if metric == "Pyramid" else scorer.da_f)(chosen.tolist())

    return score


class Bench:
    """The train and dev meetings, in one transcript."""

    def __init__(self, study: Study, side: Settings) -> None:
        self.cases = study.split("train", "dev")
        self._documents = [case.analysis.document(side) for case in study.each(self.cases)]
        self._features = [case.analysis.features(side) for case in self.cases]
        self._labels = [in_summary(c)[f.candidates] for c, f in zip(self.cases, self._features, strict=True)]
        self._score = [scoring(case, side) for case in self.cases]

    def scores(
        self,
        mix: Mix,
        columns: Sequence[Column],
        extra: Mapping[str, Bools] | None = None,
        *,
        on_dev: bool = False,
    ) -> Floats:
        """Meetings by columns: in cross-validation, or else fitted on train and scored `on_dev`.

        `extra` gives each meeting further features, with a row for each utterance.
        """
        names = [case.name for case in self.cases]
        matrices = [
            np.column_stack([f.matrix(columns_of(mix)), *([extra[name][f.candidates]] if extra else [])])
            for name, f in zip(names, self._features, strict=True)
        ]
        is_dev = np.isin(names, catalog.names("icsi", "dev"))
        splits = [(np.flatnonzero(~is_dev), np.flatnonzero(is_dev))] if on_dev else folds(names, FOLDS)
        found = {}
        for fitted, held in splits:
            labels = np.concatenate([self._labels[n] for n in fitted])
            weights = fit_weights(np.vstack([matrices[n] for n in fitted]), labels)
            for n in held:
                document, log_odds = self._documents[n], matrices[n] @ weights[:-1] + weights[-1]
                order = best_first(posteriors(document, self._features[n], log_odds))
                chosen = {p: np.array([*select(document, order, Size(p / 100))]) for _, p in columns}
                found[n] = [self._score[n](metric, chosen[percent]) for metric, percent in columns]
        return np.array([found[n] for n in sorted(found)])
