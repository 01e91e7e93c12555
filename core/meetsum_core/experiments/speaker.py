"""The speaker paper's experiments: counts over the training meetings, then its classifier's features."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import inf

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, divide, run_numbers
from meetsum_core.corpus import catalog, nxt
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.baselines import fill, shuffles
from meetsum_core.evaluation.cases import Case, provenance
from meetsum_core.evaluation.counts import word_sizes
from meetsum_core.evaluation.report import Table
from meetsum_core.evaluation.significance import jackknifed, paired_p
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.experiments.study import NO_ASR, Study
from meetsum_core.settings import LEVELS, PAPER_NORM, Settings, Size
from meetsum_core.summarize.features import FAMILIES, Mix, columns_of, mix_of
from meetsum_core.summarize.maxent import posteriors
from meetsum_core.summarize.ranking import best_first, select
from meetsum_core.training.held_out import folds
from meetsum_core.training.papers import fit_weights

_ATTRIBUTES = ("Male/Female", "Native/Non-native", "Faculty/Non-faculty")
# feature -> the paper's row, its AbsDiff at mt, spkr and turn, and its Fisher ratios
_TABLE_1 = {
    "seconds": ("Len second", (0.082, 0.112, 0.067), (0.142, 0.153, 0.022)),
    "words": ("Len word", (0.085, 0.113, 0.068), (0.131, 0.150, 0.025)),
    "seconds before": ("Loc (begin) second", (0.054, 0.063, 0.061), (0.018, 0.023, 0.020)),
    "DAs before": ("Loc (begin) DA", (0.052, 0.059, 0.039), (0.017, 0.021, 0.008)),
    "words before": ("Loc (begin) word", (0.054, 0.062, 0.059), (0.018, 0.023, 0.019)),
    "seconds after": ("Loc (end) second", (0.054, 0.058, 0.071), (0.017, 0.020, 0.025)),
    "DAs after": ("Loc (end) DA", (0.052, 0.058, 0.085), (0.017, 0.021, 0.039)),
    "words after": ("Loc (end) word", (0.054, 0.058, 0.073), (0.018, 0.020, 0.027)),
    "similarity": ("Cos-sim", (0.080, 0.090, 0.043), (0.097, 0.099, 0.014)),
}
_TABLE_2 = ((1.2, 1.5, 1.3), (0.1, 0.5, 0.1), (0.1, 0.2, 0.1))  # _ATTRIBUTES by _UNITS
_UNITS = ("second", "DA", "word")
_SMALL = 2.0  # points; the paper calls its largest gap, 1.5, small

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


def _attributes_of(case: Case) -> Bools:
    """Utterances by _ATTRIBUTES: whether the speaker is of the first kind."""
    path = case.conditions.nxt
    if not (path and catalog.SHOWCASE in nxt.meeting_names(path)):
        raise MissingDataError(f"the ICSI speaker data is missing: {nxt.WHERE_TO_GET}.")
    of_channel = {
        channel: (person.gender == "male", bool(person.native), person.role == "Professor")
        for channel, person in nxt.read_participants(path, case.name).items()
    }
    return np.array([of_channel.get(u.speaker or "", (False,) * 3) for u in case.meeting.utterances])


def stop_word_filter(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    before, after, turns = [], [], []
    for case in study.each(cases):
        labels, kept = case.in_summary, case.analysis.features().candidates
        speaker = case.analysis.document().speaker
        before.append(np.bincount(labels, minlength=2))
        after.append(np.bincount(labels[kept], minlength=2))
        turns.append([run_numbers(speakers).max() + 1 for speakers in (speaker, speaker[kept])])
    (others, summary), (others_kept, summary_kept) = np.sum(before, axis=0), np.sum(after, axis=0)
    turns_before, turns_after = np.mean(turns, axis=0)
    table = study.table(
        f"{len(cases)} training meetings in place of 48. Stems and a list of function words stand in for "
        "lemmas and part-of-speech tags.",
        *provenance(cases[0], on_asr=False),
    )
    table.add("Non-summary DAs removed, %", "Human", 100 * (1 - others_kept / others), 56.36)
    table.add("Summary DAs removed, %", "Human", 100 * (1 - summary_kept / summary), 9.15)
    table.add("Non-summary DAs to a summary DA, before", "Human", others / summary, 14.45)
    table.add("Non-summary DAs to a summary DA, after", "Human", others_kept / summary_kept, 6.94)
    table.add("Turns a meeting, before", "Human", turns_before, 833.65)
    table.add("Turns a meeting, after", "Human", turns_after, 264.10)
    lost = 100 * (1 - np.divide(after, before))
    table.judge("the filter removes over 50% of the other DAs", lost[:, 0], 50, digits=1)
    table.judge("it removes few summary DAs, taken as under 15%", lost[:, 1], -inf, 15, digits=1)
    yield table


def table1(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    sums: dict[tuple[str, str], list[Floats]] = {}  # of each meeting: both classes' counts, sums and squares
    for case in study.each(cases):
        features = case.analysis.features()
        labels = case.in_summary[features.candidates]
        classes = np.array([labels, ~labels])
        for column, values in features.values.items():
            sums.setdefault(column, []).append(classes @ np.vander(values, 3, increasing=True))

    def parting(criterion: str, feature: str, level: str, meetings: Bools) -> float:
        count, total, squares = np.array(sums[feature, level])[meetings].sum(axis=0).T
        gap, spread = abs(np.subtract(*total / count)), (squares / count - (total / count) ** 2).sum()
        return float(gap if criterion == "AbsDiff" else gap**2 / spread)

    def gain(criterion: str, family: str, level: str, meetings: Bools) -> float:
        ours, mt = ([parting(criterion, f, at, meetings) for f in FAMILIES[family]] for at in (level, "mt"))
        return float(np.mean(ours) - np.mean(mt))

    everyone = np.ones(len(cases), dtype=bool)
    for place, criterion in enumerate(("AbsDiff", "Fisher ratio")):
        table = study.table(f"{len(cases)} training meetings in place of 48.", title_end=f" ({criterion})")
        table.notes += provenance(cases[0], on_asr=False)
        for feature, (row, *published) in _TABLE_1.items():
            for level, value in zip(LEVELS, published[place], strict=True):
                table.add(row, f"{criterion} {level}", parting(criterion, feature, level, everyone), value, 3)
        for family, level in (*((family, "spkr") for family in FAMILIES), ("location", "turn")):
            gains = jackknifed(partial(gain, criterion, family, level), len(cases))
            table.judge(f"{level} beats mt on {family}", gains, digits=3)
        yield table


def table2(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    sums = []
    for case in study.each(cases):
        document, kept = case.analysis.document(), case.analysis.features().candidates
        amounts = np.column_stack([document.seconds, np.ones(len(document)), document.sizes])[kept]
        kinds, labels = _attributes_of(case)[kept].T, case.in_summary[kept]
        sums.append([who @ amounts for who in (kinds & labels, kinds, ~kinds & labels, ~kinds)])
    # Each is meetings by attributes by units.
    first_chosen, first, second_chosen, second = np.swapaxes(sums, 0, 1)
    within = 100 * (divide(first_chosen, first) - divide(second_chosen, second))
    weights = divide(first * second, first + second)  # Mantel and Haenszel's: none where one kind is absent

    def gaps(meetings: Bools) -> Floats:
        return divide((weights * within)[meetings].sum(axis=0), weights[meetings].sum(axis=0))

    def in_das(attribute: int) -> Floats:
        return jackknifed(lambda meetings: gaps(meetings)[attribute, 1], len(cases))

    def gender_lead(meetings: Bools) -> float:
        gender, *others = abs(gaps(meetings)[:, 1])
        return float(gender - max(others))

    table = study.table(
        f"{len(cases)} training meetings in place of 48, after the filter. Faculty are the professors. "
        "Speakers are compared within meetings, whose references differ in length. The verdicts count DAs."
    )
    for (row, column), gap in np.ndenumerate(gaps(np.ones(len(cases), dtype=bool))):
        table.add(_ATTRIBUTES[row], _UNITS[column], abs(float(gap)), _TABLE_2[row][column], digits=1)
    for n, name in enumerate(_ATTRIBUTES):
        table.judge(f"the {name} gap is small, under {_SMALL:g} points", in_das(n), -_SMALL, _SMALL, digits=1)
    table.judge("gender gives the widest gap", jackknifed(gender_lead, len(cases)), digits=1)
    yield table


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
        known = [_attributes_of(case) for case in study.each(study.split("train", "dev"))]
    except MissingDataError as error:
        return Table(study.experiment, title, [f"Not run: {error}"])
    added: dict[str, list[int]] = {f"+ {attribute}": [n] for n, attribute in enumerate(_ATTRIBUTES)}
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
