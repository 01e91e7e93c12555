from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Floats, Ints
from meetsum_core.evaluation.baselines import fill, shuffles
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.experiments.study import Study, notes_on_sides, verdict
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.rouge import Extracts
from meetsum_core.evaluation.significance import paired_p
from meetsum_core.evaluation.sizes import word_sizes
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.settings import PAPER_NORM, Settings, Size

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
_SIGNIFICANT = {("Human", "R-1"): 0.01, ("Human", "R-2"): 0.01, ("ASR", "R-1"): 0.05}  # p lay under these


def run(study: Study) -> Iterator[Table]:
    cases, sides = study.split("test"), study.sides("test")
    fitted = len(cases[0].models.fitted_on("maxent"))
    tests, test_verdicts = [], []
    for side, settings in sides.items():
        # meetings by systems by columns
        scores = 100 * np.array([_scores(case, settings) for case in study.each(cases)])
        results = [
            Result(f"{side} {system}", f"{metric} {percent}%", float(mean), float(published))
            for system, means in zip(("Oracle", *_NORMS), scores.mean(axis=0), strict=True)
            for (metric, percent), mean, published in zip(
                _COLUMNS, means, _PUBLISHED[f"{side} {system}"].split(), strict=True
            )
        ]
        plain, normalized = scores[:, 1], scores[:, 2]
        wins = int(np.sum(normalized.mean(axis=0) > plain.mean(axis=0)))
        notes = [
            f"Fitted on {fitted} meetings in place of 48. The oracle averages {DRAWS:,} seeded draws from a "
            "pool that holds a DA once for each annotator who chose it, a point that the paper leaves open. "
            "The paper's references probably had other lengths: compare ROUGE-1 and the oracle's DA-F by "
            "their distance from the other rows, not by level.",
            *(notes_on_sides(cases, sides) if side == list(sides)[-1] else ()),
            # In the paper itself, it loses one column on ASR.
            verdict(
                "+ Spkr-norm beats Supervised throughout",
                wins >= len(_COLUMNS) - (side == "ASR"),
                f"in {wins} of {len(_COLUMNS)} columns",
            ),
        ]
        yield Table("speaker-table4", f"{TITLE}, {side}", results, notes)
        for metric in ("R-1", "R-2"):
            columns = [place for place, (name, _) in enumerate(_COLUMNS) if name == metric]
            row, pair = f"{side} {metric}", (normalized[:, columns], plain[:, columns])
            gain = float(np.mean(pair[0] - pair[1]))
            by_meeting, by_ratio = (paired_p(*(s.mean(axis=axis).tolist() for s in pair)) for axis in (1, 0))
            tests += [
                Result(row, "Gain", gain, _published_gain(side, columns)),
                Result(row, "p over meetings", by_meeting, digits=4),
                Result(row, "p over ratios", by_ratio, digits=4),
            ]
            if (bound := _SIGNIFICANT.get((side, metric))) and by_meeting is not None:
                holds, evidence = (
                    gain > 0 and by_meeting < bound,
                    f"{gain:+.2f}, p = {by_meeting:.3f} over meetings",
                )
                test_verdicts.append(verdict(f"{row} gains with p < {bound}", holds, evidence))
    note = (
        "The paper does not say what it paired. Pairing the six meetings is the sound test; pairing the "
        "ratios treats nested summaries as independent."
    )
    title = "Speaker paper, section 4.3: paired t-tests of + Spkr-norm against Supervised"
    yield Table("speaker-table4", title, tests, [note, *test_verdicts])


def _published_gain(side: str, columns: list[int]) -> float:
    plain, normalized = (np.array(_PUBLISHED[f"{side} {system}"].split(), dtype=float) for system in _NORMS)
    return round(float(np.mean((normalized - plain)[columns])), 4)


def _scores(case: Case, side: Settings) -> Floats:
    """The oracle and both systems, by _COLUMNS."""
    scorer = SummaryScorer(case.meeting, case.annotations)
    texts = case.analysis.view(side).texts
    extracts, sizes = Extracts(scorer.rouge, texts), word_sizes(texts)

    def score(metric: str, chosen: Ints) -> float:
        if metric in ("R-1", "R-2"):
            return scorer.rouge.rouge_n(extracts.of(chosen), int(metric[-1])).f
        return (scorer.pyramid if metric == "Pyramid" else scorer.da_f)(chosen.tolist())

    def oracle(order: Ints) -> Iterable[float]:
        return [score(metric, fill(order, sizes, Size(percent / 100))) for metric, percent in _COLUMNS]

    def system(norm: tuple[str, ...], metric: str, percent: int) -> float:
        view = case.analysis.view(replace(side, method="maxent", norm=norm, size=Size(percent / 100)))
        return score(metric, np.array(list(view.chosen), dtype=np.intp))

    draws = np.array([oracle(order) for order in shuffles(scorer.votes, DRAWS)])
    return np.array(
        [draws.mean(axis=0), *([system(n, *column) for column in _COLUMNS] for n in _NORMS.values())]
    )
