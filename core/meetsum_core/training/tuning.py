"""Chooses the few numbers that turn the encoder's chances into summaries, topics and items, from grids."""

from collections import defaultdict
from itertools import product
from statistics import fmean

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import divide, logistic
from meetsum_core.corpus import catalog
from meetsum_core.evaluation.labelled import KEY_LINES_RATIO, key_line_share, matches
from meetsum_core.evaluation.segmentation import pk
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.minutes.items import key_lines
from meetsum_core.models import Arrays
from meetsum_core.results import Kind
from meetsum_core.settings import Settings, Size
from meetsum_core.summarize.best import signals
from meetsum_core.summarize.ranking import best_first, select
from meetsum_core.topics import find_chapters
from meetsum_core.training.data import Calibration

# A row for each of best.signals. Only their proportions matter, and the paper's model always has a say.
_WEIGHTS = ((1,), (0, 0.25, 0.5), (0, 0.25, 0.5, 0.75), (0.1, 0.2, 0.4))
_CUTTING = ((60, 100, 150), (0.2, 0.25, 0.3, 0.35, 0.4), (0, 0.25, 0.5))  # find_chapters' three numbers
_FOR_THE_COUNT = 0.1  # Pk forgives a missing topic more than a reader does
_THRESHOLDS = np.arange(0.15, 0.6, 0.01)
# A wrong item costs more than a missing one, so the best F is sought at no less than this precision.
_LEAST_PRECISION = {Kind.POINT: 0.5, Kind.DECISION: 0.55, Kind.ACTION: 0.62, Kind.PROBLEM: 0.33}
_SMOOTHING = 0.05  # a few hundred items give a jagged curve


def fit_best(held_out: Calibration) -> Arrays:
    """The weights of `best`: by key lines on labelled meetings, and by DA-F and Pyramid on each corpus."""
    tried = np.array(list(product(*_WEIGHTS)), dtype=float)

    def summaries(analysis: Analysis, size: Size) -> list[dict[int, int]]:
        document, maxent = analysis.document(), analysis.ranking(Settings(method="maxent")).scores
        matrix = np.array(list(signals(document, analysis.encoding(), maxent).values()))
        return [select(document, best_first(scores), size) for scores in tried @ matrix]

    corpus_of = {entry.name: entry.corpus for entry in catalog.entries()}
    groups: defaultdict[str, list[list[float]]] = defaultdict(list)
    for analysis, labels in held_out.labelled:
        found = summaries(analysis, Size(KEY_LINES_RATIO))
        groups["labelled"].append([2 * (key_line_share(chosen, labels) or 0) for chosen in found])
    for case in held_out.annotated:
        scorer, found = SummaryScorer(case.meeting, case.annotations), summaries(case.analysis, Size())
        scores = [fmean([scorer.da_f(chosen), scorer.pyramid(chosen)], [2, 1]) for chosen in found]
        groups[corpus_of[case.name]].append(scores)
    return {"weights": tried[np.argmax(sum(np.mean(group, axis=0) for group in groups.values()))]}


def fit_topics(held_out: Calibration) -> Arrays:
    """How far apart the lines that vouch for a cut may lie, and how sure they must be: by Pk."""

    def error(cutting: tuple[float, ...]) -> float:
        errors, counts = [], []
        for analysis, labels in held_out.labelled:
            document, wanted = analysis.document(), [topic.first - 1 for topic in labels.topics]
            found = [chapter.first for chapter in find_chapters(document, analysis.encoding(), *cutting)]
            errors.append(pk(wanted, found, document.sizes))
            counts.append(len(found) / max(len(wanted), 1))
        return fmean(errors) + _FOR_THE_COUNT * abs(fmean(counts) - 1)

    return {"weights": np.array(min(product(*_CUTTING), key=error))}


def fit_minutes(held_out: Calibration) -> Arrays:
    """The least score at which an item of each kind is listed."""
    thresholds = dict.fromkeys(Kind, 0.3)
    for _ in range(2):  # the thresholds also settle which kind a doubtful item takes
        lowest = {kind: least / 2 for kind, least in thresholds.items()}
        scored: dict[Kind, list[tuple[float, bool]]] = {kind: [] for kind in Kind}
        for analysis, labels in held_out.labelled:
            found = list(key_lines(analysis.document(), analysis.encoding(), lowest))
            for kind in Kind:
                own = {index: score for other, index, score in found if other is kind}
                scored[kind] += zip(own.values(), map(bool, matches(own, labels.of(kind))), strict=True)
        for kind in Kind:
            score, is_right = np.array(scored[kind]).reshape(-1, 2).T
            listed = logistic((score - _THRESHOLDS[:, None]) / _SMOOTHING * 2)
            wanted = sum(len(labels.of(kind)) for _, labels in held_out.labelled)
            if wanted:
                right, offered = listed @ is_right, listed.sum(axis=1)
                shortfall = (_LEAST_PRECISION[kind] - divide(right, offered)).clip(0)
                thresholds[kind] = _THRESHOLDS[np.argmax(2 * right / (offered + wanted) - shortfall)]
    return {"weights": np.array(list(thresholds.values())).round(2)}
