"""The weights of `best`: those that choose the best summaries of meetings which the encoder has not seen."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import product
from statistics import fmean

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.evaluation.labelled_scores import KEY_LINES_RATIO, key_line_share
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.models import Arrays
from meetsum_core.settings import Settings, Size
from meetsum_core.summarize.best import signals
from meetsum_core.summarize.ranking import best_first
from meetsum_core.summarize.selection import select
from meetsum_core.training.calibration import Calibration

# A row for each of best.signals. Only their proportions matter, and the paper's model always has a say.
_CHOICES = ((1,), (0, 0.25, 0.5), (0, 0.25, 0.5, 0.75), (0.1, 0.2, 0.4))


def fit(held_out: Calibration) -> Arrays:
    """By key lines on labelled meetings, and by DA-F and Pyramid on each corpus."""
    tried = np.array(list(product(*_CHOICES)), dtype=float)

    def measured(
        analysis: Analysis, size: Size, measure: Callable[[Collection[int]], float | None]
    ) -> list[float]:
        document, maxent = analysis.document(), analysis.ranking(Settings(method="maxent")).scores
        matrix = np.array(list(signals(document, analysis.encoding(), maxent).values()))
        return [measure(select(document, best_first(scores), size)) or 0 for scores in tried @ matrix]

    groups: dict[str, list[list[float]]] = {}
    for analysis, labels in held_out.labelled:
        by_key_lines = measured(analysis, Size(KEY_LINES_RATIO), partial(key_line_share, labels=labels))
        groups.setdefault("labelled", []).append([2 * share for share in by_key_lines])
    for corpus, meeting in held_out.annotated:
        scorer = SummaryScorer(meeting.analysis.meeting, meeting.annotations)
        groups.setdefault(corpus, []).append(measured(meeting.analysis, Size(), partial(_mixed, scorer)))
    return {"weights": tried[np.argmax(sum(np.mean(group, axis=0) for group in groups.values()))]}


def _mixed(scorer: SummaryScorer, chosen: Collection[int]) -> float:
    return fmean([scorer.da_f(chosen), scorer.pyramid(chosen)], [2, 1])
