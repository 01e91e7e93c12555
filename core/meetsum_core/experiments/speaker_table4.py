from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.baselines import fill, shuffles
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.significance import paired_p
from meetsum_core.evaluation.sizes import word_sizes
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.experiments.bench import FOLDS, Bench, scoring
from meetsum_core.experiments.study import Study, notes_on_sides
from meetsum_core.experiments.verdicts import verdict
from meetsum_core.settings import PAPER_NORM, Settings, Size
from meetsum_core.summarize.features import mix_of

TITLE = "Speaker paper, Table 4: the test set"

DRAWS = 1000
_RATIOS = {"R-1": (14, 15, 16, 17), "R-2": (21, 22, 23, 24, 25), "Pyramid": (16, 23), "DA-F": (16, 23)}
_COLUMNS = [(metric, percent) for metric, percents in _RATIOS.items() for percent in percents]
_NORMS = {"Supervised": ("mt",), "+ Spkr-norm": PAPER_NORM}
_PUBLISHED = {
    "Human Oracle": "76.39 76.95 77.10 76.89 60.98 61.54 62.03 62.45 62.80 85.87 97.41 72.13 89.62",
    "Human Supervised": "70.38 70.59 70.54 70.25 43.82 44.25 44.31 44.12 44.06 55.70 59.53 28.55 35.93",
    "Human + Spkr-norm": "71.20 71.58 71.81 71.56 45.21 45.09 45.53 45.12 45.14 57.94 62.04 29.80 38.71",
    "ASR Oracle": "70.79 71.11 71.07 70.74 43.63 43.93 44.18 44.37 44.53 86.80 98.04 74.09 91.50",
    "ASR Supervised": "66.87 66.97 66.91 66.72 33.95 33.93 33.66 33.56 33.27 54.08 59.85 27.93 37.02",
    "ASR + Spkr-norm": "67.27 67.33 67.41 66.85 33.59 33.94 33.96 34.07 33.82 56.16 60.56 29.50 37.88",
}


def run(study: Study) -> Iterator[Table]:
    cases, sides = study.split("test"), study.sides("test")
    fitted = len(cases[0].models.fitted_on("maxent"))
    gains, verdicts = [], []
    for side, settings in sides.items():
        scores = np.array([_scores(case, settings) for case in study.each(cases)])
        published = np.loadtxt([_PUBLISHED[f"{side} {name}"] for name in ("Oracle", *_NORMS)])
        results = [
            Result(f"{side} {system}", f"{metric} {percent}%", scores[:, row, n].mean(), published[row, n])
            for row, system in enumerate(("Oracle", *_NORMS))
            for n, (metric, percent) in enumerate(_COLUMNS)
        ]
        notes = [
            f"Fitted on {fitted} meetings in place of 48. The oracle averages {DRAWS:,} seeded draws from a "
            "pool that holds a DA once for each annotator who chose it, a point that the paper leaves open. "
            "The paper's references probably had other lengths: compare ROUGE-1 and the oracle's DA-F by "
            "their distance from the other rows, not by level.",
            *(notes_on_sides(cases, sides) if side == list(sides)[-1] else ()),
        ]
        yield Table("speaker-table4", f"{TITLE}, {side}", results, notes)
        by_set = {"test": scores[:, 2] - scores[:, 1]}
        try:
            bench, mixes = Bench(study, settings), [mix_of(norm, side == "ASR") for norm in _NORMS.values()]
            by_set["CV"] = bench.scores(mixes[1], _COLUMNS) - bench.scores(mixes[0], _COLUMNS)
        except MissingDataError as error:
            verdicts.append(f"Not run in cross-validation, {side}: {error}")
        for metric, (name, differences) in product(_RATIOS, by_set.items()):
            row, columns = f"{side} {metric}", [column[0] == metric for column in _COLUMNS]
            gain, paper = differences[:, columns].mean(axis=1), (published[2] - published[1])[columns].mean()
            gains.append(Result(row, f"Gain, {name}", gain.mean(), paper if name == "test" else None))
            gains.append(Result(row, f"p, {name}", paired_p(gain.tolist(), [0] * len(gain)), digits=4))
            verdicts.append(verdict(f"{row} gains, {name}", gain))
    note = (
        f"Means over Table 4's ratios, paired by meeting. CV is {FOLDS}-fold cross-validation over train and "
        "dev. Published: p < 0.01 for R-1 and R-2 on human text, and p < 0.05 for R-1 on ASR."
    )
    title = "Speaker paper, section 4.3: + Spkr-norm against Supervised"
    yield Table("speaker-table4", title, gains, [note, *verdicts])


def _scores(case: Case, side: Settings) -> list[Floats]:
    """The oracle and both systems, by _COLUMNS."""
    score, sizes = scoring(case, side), word_sizes(case.analysis.view(side).texts)

    def system(norm: tuple[str, ...], metric: str, percent: int) -> float:
        view = case.analysis.view(replace(side, method="maxent", norm=norm, size=Size(percent / 100)))
        return score(metric, np.array(list(view.chosen), dtype=np.intp))

    draws = [
        [score(metric, fill(order, sizes, Size(percent / 100))) for metric, percent in _COLUMNS]
        for order in shuffles(SummaryScorer(case.meeting, case.annotations).votes, DRAWS)
    ]
    return [np.mean(draws, axis=0), *(np.array([system(n, *c) for c in _COLUMNS]) for n in _NORMS.values())]
