"""MMR's ROUGE-2 at 18% of the words, which the n-best paper's summary experiments share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.arrays import Floats
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.experiments.study import Study
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.settings import DEPTHS, Settings, Size

MMR = Settings(method="mmr", size=Size(0.18))
DIFFERENCES = "The units are DAs, not pause-based segments, and stems stand in for lemmas."


def by_depth(method: str) -> list[Settings]:
    return [replace(MMR, method=method, transcript="asr", nbest=depth) for depth in DEPTHS]


def rouge_2(study: Study, cases: Sequence[Case], inputs: Sequence[Settings]) -> Floats:
    """Two rows of means over the meetings: of the words chosen, and of the same DAs' human words."""
    scores = []
    for case in study.each(cases):
        scorer = SummaryScorer(case.meeting, case.annotations)
        views = map(case.analysis.view, inputs)
        scores.append([(scorer.score(v).rouge_2, scorer.score_indices(v.chosen).rouge_2) for v in views])
    means: Floats = np.mean(scores, axis=0).T
    return means
