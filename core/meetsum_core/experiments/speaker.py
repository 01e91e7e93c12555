"""The speaker paper's classifier, by features and on the test set: Tables 3 and 4."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import inf

import numpy as np

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.corpus import catalog
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.baselines import fill, shuffles
from meetsum_core.evaluation.cases import Case, provenance
from meetsum_core.evaluation.counts import word_sizes
from meetsum_core.evaluation.report import Table
from meetsum_core.evaluation.significance import paired_p
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.experiments.speaker_counts import ATTRIBUTES, attributes_of
from meetsum_core.experiments.study import NO_ASR, Study
from meetsum_core.settings import PAPER_NORM, Settings, Size
from meetsum_core.summarize.features import Mix, columns_of, mix_of
from meetsum_core.summarize.maxent import posteriors
from meetsum_core.summarize.ranking import best_first, select
from meetsum_core.training.held_out import folds
from meetsum_core.training.papers import fit_weights

Column = tuple[str, int]  # a metric, and the summary's percentage of the words
FOLDS = 5
_R1 = [("R-1", 15)]
_GROUPS = {"length": "Len", "location": "Len + Loc", "similarity": "Len + Sim"}
# (the family that is varied, its levels) -> the scores on human text and on ASR
_TABLE_3 = {
    ("length", "mt"): (69.11, 65.56),
    ("length", "spkr"): (69.32, 65.15),
    ("length", "mt + spkr"): (69.47, 65.36),
    ("location", "mt"): (69.67, 65.86),
    ("location", "spkr"): (69.73, 65.77),
    ("location", "turn"): (70.17, 65.78),
    ("location", "mt + spkr"): (69.52, 65.96),
    ("location", "mt + turn"): (70.33, 66.25),
    ("location", "spkr + turn"): (70.42, 66.22),
    ("location", "mt + spkr + turn"): (70.32, 66.25),
    ("similarity", "mt"): (69.18, 65.53),
    ("similarity", "spkr"): (69.19, 65.59),
    ("similarity", "mt + spkr"): (69.02, 65.52),
}
_NO_GAIN = 0.25  # points

DRAWS = 1000
_RATIOS = {"R-1": (14, 15, 16, 17), "R-2": (21, 22, 23, 24, 25), "Pyramid": (16, 23), "DA-F": (16, 23)}
_COLUMNS = [(metric, percent) for metric, percents in _RATIOS.items() for percent in percents]
_NORMS = {"Supervised": ("mt",), "+ Spkr-norm": PAPER_NORM}
_TABLE_4 = {
    "Human Oracle": "76.39 76.95 77.10 76.89 60.98 61.54 62.03 62.45 62.80 85.87 97.41 72.13 89.62",
    "Human Supervised": "70.38 70.59 70.54 70.25 43.82 44.25 44.31 44.12 44.06 55.70 59.53 28.55 35.93",
    "Human + Spkr-norm": "71.20 71.58 71.81 71.56 45.21 45.09 45.53 45.12 45.14 57.94 62.04 29.80 38.71",
    "ASR Oracle": "70.79 71.11 71.07 70.74 43.63 43.93 44.18 44.37 44.53 86.80 98.04 74.09 91.50",
    "ASR Supervised": "66.87 66.97 66.91 66.72 33.95 33.93 33.66 33.56 33.27 54.08 59.85 27.93 37.02",
    "ASR + Spkr-norm": "67.27 67.33 67.41 66.85 33.59 33.94 33.96 34.07 33.82 56.16 60.56 29.50 37.88",
}


class _ColumnScorer(SummaryScorer):
    """Works out only the metrics asked for, since it scores thousands of summaries."""

    def __init__(self, case: Case, side: Settings) -> None:
        super().__init__(case.meeting, case.annotations)
        self.texts = case.analysis.view(side).texts

    def row(self, columns: Sequence[Column], choose: Callable[[Size], Collection[int]]) -> list[float]:
        """In percent, of the utterances that a system chooses for each size."""
        chosen = {percent: choose(Size(percent / 100)) for percent in {percent for _, percent in columns}}
        return [100 * self._metric(metric, chosen[percent]) for metric, percent in columns]

    def _metric(self, metric: str, chosen: Collection[int]) -> float:
        if metric in ("R-1", "R-2"):
            words = self.rouge.encode(self.texts[index] for index in sorted(chosen))
            return self.rouge.rouge_n(words, int(metric[-1])).f
        return self.pyramid(chosen) if metric == "Pyramid" else self.da_f(chosen)


class _Bench:
    """Fits the classifier anew on the train and dev meetings, in one transcript."""

    def __init__(self, study: Study, side: Settings) -> None:
        cases = study.split("train", "dev")
        self._names = [case.name for case in cases]
        self._documents = [case.analysis.document(side) for case in study.each(cases)]
        self._features = [case.analysis.features(side) for case in cases]
        self._labels = [c.in_summary[f.candidates] for c, f in zip(cases, self._features, strict=True)]
        self._scorers = [_ColumnScorer(case, side) for case in cases]

    def scores(
        self, mix: Mix, columns: Sequence[Column], extra: Sequence[Bools] = (), *, on_dev: bool = False
    ) -> Floats:
        """Meetings by columns: in cross-validation, or else fitted on train and scored `on_dev`.

        `extra` gives each meeting further features, with a row for each utterance.
        """
        matrices = [features.matrix(columns_of(mix)) for features in self._features]
        for n, more in enumerate(extra):
            matrices[n] = np.column_stack([matrices[n], more[self._features[n].candidates]])
        is_dev = np.isin(self._names, catalog.names("icsi", "dev"))
        train_and_dev = np.flatnonzero(~is_dev), np.flatnonzero(is_dev)
        found = {}
        for fitted, held in [train_and_dev] if on_dev else folds(self._names, FOLDS):
            labels = np.concatenate([self._labels[n] for n in fitted])
            weights = fit_weights(np.vstack([matrices[n] for n in fitted]), labels)
            for n in held:
                document, log_odds = self._documents[n], matrices[n] @ weights[:-1] + weights[-1]
                order = best_first(posteriors(document, self._features[n], log_odds))
                found[n] = self._scorers[n].row(columns, partial(select, document, order))
        return np.array([found[n] for n in sorted(found)])


def table3(study: Study) -> Iterator[Table]:
    sides = study.sides("train", "dev")
    benches = {name: _Bench(study, side) for name, side in sides.items()}
    train, dev = study.split("train"), study.split("dev")
    table = study.table(
        f"Fitted on {len(train)} meetings in place of 48, and scored on {len(dev)} dev meetings in place of "
        f"20. CV, which the verdicts use, is {FOLDS}-fold cross-validation over both. ROUGE-1 depends on the "
        "references' lengths, so compare the differences between rows, not the levels.",
        *_notes_on_sides(dev, sides),
    )
    for place, (side, bench) in enumerate(benches.items()):
        picks, crossed = mix_of(PAPER_NORM, side == "ASR"), {}
        for (family, levels), published in _TABLE_3.items():
            row = f"{_GROUPS[family]}: {levels}"
            mix = {"length": picks["length"], family: tuple(levels.split(" + "))}
            crossed[family, levels] = bench.scores(mix, _R1)[:, 0]
            table.add(row, side, bench.scores(mix, _R1, on_dev=True).mean(), published[place])
            table.add(row, f"{side}, CV", crossed[family, levels].mean())
        for family, picked in picks.items():
            rivals = {levels: scores for (varied, levels), scores in crossed.items() if varied == family}
            ours = rivals.pop(pick := " + ".join(picked))
            best = max(rivals, key=lambda levels: rivals[levels].mean())
            table.judge(f"{side}: for {family}, {pick} beats its best rival, {best}", ours - rivals[best])
    yield table
    yield _with_attributes(study, benches)


def _with_attributes(study: Study, benches: dict[str, _Bench]) -> Table:
    title = "Speaker paper, section 4.2: the same in cross-validation, with speaker attributes as features"
    try:
        known = [attributes_of(case) for case in study.each(study.split("train", "dev"))]
    except MissingDataError as error:
        return Table(study.experiment, title, [f"Not run: {error}"])
    added: dict[str, list[int]] = {f"+ {attribute}": [n] for n, attribute in enumerate(ATTRIBUTES)}
    added = {"The paper's mix": [], **added, "+ all three": [0, 1, 2]}
    table = Table(study.experiment, title, ["The paper gives no figures for these."])
    for side, bench in benches.items():
        mix, found = mix_of(PAPER_NORM, side == "ASR"), []
        for row, places in added.items():
            found.append(bench.scores(mix, _R1, [kinds[:, places] for kinds in known])[:, 0])
            table.add(row, side, found[-1].mean())
        claim = f"{side}: even the best of them brings no gain, taken as under {_NO_GAIN} points"
        table.judge(claim, max(found[1:], key=np.mean) - found[0], -inf, _NO_GAIN)
    return table


def table4(study: Study) -> Iterator[Table]:
    cases, sides = study.split("test"), study.sides("test")
    fitted = len(cases[0].models.fitted_on("maxent"))
    gains = Table(study.experiment, "Speaker paper, section 4.3: + Spkr-norm against Supervised")
    gains.notes.append(
        f"Means over Table 4's ratios, paired by meeting. CV is {FOLDS}-fold cross-validation over train and "
        "dev. Published: p < 0.01 for R-1 and R-2 on human text, and p < 0.05 for R-1 on ASR."
    )
    for side, settings in sides.items():
        scores = np.array([_test_scores(case, settings) for case in study.each(cases)])
        published = np.loadtxt([_TABLE_4[f"{side} {name}"] for name in ("Oracle", *_NORMS)])
        table = study.table(
            f"Fitted on {fitted} meetings in place of 48. The oracle averages {DRAWS:,} seeded draws from a "
            "pool that holds a DA once for each annotator who chose it, a point that the paper leaves open. "
            "The paper's references probably had other lengths: compare ROUGE-1 and the oracle's DA-F by "
            "their distance from the other rows, not by level.",
            *(_notes_on_sides(cases, sides) if side == list(sides)[-1] else ()),
            title_end=f", {side}",
        )
        for system, means, papers in zip(("Oracle", *_NORMS), scores.mean(axis=0), published, strict=True):
            for (metric, percent), mean, paper in zip(_COLUMNS, means, papers, strict=True):
                table.add(f"{side} {system}", f"{metric} {percent}%", mean, paper)
        yield table
        by_set = {"test": scores[:, 2] - scores[:, 1]}
        try:
            bench, mixes = _Bench(study, settings), [mix_of(norm, side == "ASR") for norm in _NORMS.values()]
            by_set["CV"] = bench.scores(mixes[1], _COLUMNS) - bench.scores(mixes[0], _COLUMNS)
        except MissingDataError as error:
            gains.notes.append(f"Not run in cross-validation, {side}: {error}")
        for metric, (name, differences) in product(_RATIOS, by_set.items()):
            row, columns = f"{side} {metric}", [column[0] == metric for column in _COLUMNS]
            gain, paper = differences[:, columns].mean(axis=1), (published[2] - published[1])[columns].mean()
            gains.add(row, f"Gain, {name}", gain.mean(), paper if name == "test" else None)
            gains.add(row, f"p, {name}", paired_p(gain.tolist(), [0] * len(gain)), digits=4)
            gains.judge(f"{row} gains, {name}", gain)
    yield gains


def _test_scores(case: Case, side: Settings) -> list[Sequence[float]]:
    """The oracle and both systems, by _COLUMNS."""
    scorer = _ColumnScorer(case, side)
    sizes = word_sizes(scorer.texts)

    def system(norm: tuple[str, ...], size: Size) -> Collection[int]:
        return case.analysis.view(replace(side, method="maxent", norm=norm, size=size)).chosen

    draws = [scorer.row(_COLUMNS, partial(fill, order, sizes)) for order in shuffles(scorer.votes, DRAWS)]
    return [np.mean(draws, axis=0), *(scorer.row(_COLUMNS, partial(system, n)) for n in _NORMS.values())]


def _notes_on_sides(cases: Sequence[Case], sides: Collection[str]) -> list[str]:
    return [*provenance(cases[0], on_asr=True), *([] if "ASR" in sides else [f"Not run on ASR: {NO_ASR}."])]
