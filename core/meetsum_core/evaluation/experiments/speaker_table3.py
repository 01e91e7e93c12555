from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.experiments.attributes import ATTRIBUTES, attributes_of
from meetsum_core.evaluation.experiments.study import Study, in_summary, notes_on_sides, verdict
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.settings import PAPER_NORM, Settings, Size
from meetsum_core.summarize.features import Mix, columns_of, mix_of
from meetsum_core.summarize.maxent import posteriors
from meetsum_core.summarize.ranking import best_first
from meetsum_core.summarize.selection import select
from meetsum_core.training.maxent import fit_weights

TITLE = "Speaker paper, Table 3: ROUGE-1 F at 15% on the dev split, by features and their levels"

_SIZE = Size(0.15)
_GROUPS = {"length": "Len", "location": "Len + Loc", "similarity": "Len + Sim"}
# (the family that is varied, its levels) -> the scores on human text and on ASR
_PUBLISHED = {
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


class _Bench:
    """Fits on the train split and scores on dev, for one transcript."""

    def __init__(self, study: Study, side: Settings) -> None:
        self._study, self._side = study, side
        self._train, self._dev = study.split("train"), study.split("dev")
        self._scorers = [SummaryScorer(case.meeting, case.annotations) for case in self._dev]
        self._labels = np.concatenate(
            [in_summary(case)[case.analysis.features(side).candidates] for case in study.each(self._train)]
        )
        self.paper_mix = mix_of(PAPER_NORM, side.transcript == "asr")

    def rouge_1(self, mix: Mix, extra: dict[str, Bools] | None = None) -> float:
        """`extra` gives each meeting further columns, with a row for each utterance."""

        def matrix(case: Case) -> Floats:
            features = case.analysis.features(self._side)
            columns = features.matrix(columns_of(mix))
            return np.column_stack([columns, extra[case.name][features.candidates]]) if extra else columns

        weights = fit_weights(np.vstack([matrix(case) for case in self._train]), self._labels)
        scores = []
        for case, scorer in zip(self._study.each(self._dev), self._scorers, strict=True):
            document, features = case.analysis.document(self._side), case.analysis.features(self._side)
            ranking = best_first(posteriors(document, features, matrix(case) @ weights[:-1] + weights[-1]))
            chosen = sorted(select(document, ranking, _SIZE))
            scores.append(scorer.score_indices(chosen, " ".join(document.texts[i] for i in chosen)).rouge_1)
        return 100 * fmean(scores)


def run(study: Study) -> Iterator[Table]:
    sides = study.sides("train", "dev")
    benches = {name: _Bench(study, side) for name, side in sides.items()}
    results, verdicts = [], []
    for place, (name, bench) in enumerate(benches.items()):
        base = {"length": bench.paper_mix["length"]}
        found = {key: bench.rouge_1(base | {key[0]: tuple(key[1].split(" + "))}) for key in _PUBLISHED}
        results += [
            Result(f"{_GROUPS[family]}: {levels}", name, found[family, levels], published[place])
            for (family, levels), published in _PUBLISHED.items()
        ]
        for family, picked in bench.paper_mix.items():
            pick = " + ".join(picked)
            best = max((key for key in found if key[0] == family), key=found.__getitem__)
            evidence = f"{found[family, pick]:.2f}" + (
                f"; {best[1]} gets {found[best]:.2f}" * (best[1] != pick)
            )
            verdicts.append(verdict(f"{name}: {pick} is best for {family}", best[1] == pick, evidence))
    train, dev = study.split("train"), study.split("dev")
    notes = [
        f"Fitted on {len(train)} meetings in place of 48, and scored on {len(dev)} in place of 20. ROUGE-1 "
        "depends on the references' lengths, so compare the differences between rows, not the levels.",
        *notes_on_sides(dev, sides),
    ]
    yield Table("speaker-table3", TITLE, results, notes + verdicts)
    yield _with_attributes(study, benches, [*train, *dev])


def _with_attributes(study: Study, benches: dict[str, _Bench], cases: Sequence[Case]) -> Table:
    title = "Speaker paper, section 4.2: the same with speaker attributes as features"
    try:
        known = {case.name: attributes_of(study, case) for case in study.each(cases)}
    except MissingDataError as error:
        return Table("speaker-table3", title, notes=[f"Not run: {error}"])
    added = {f"+ {name}": [place] for place, name in enumerate(ATTRIBUTES)} | {"+ all three": [0, 1, 2]}
    results, notes = [], ["The paper gives no figures for these."]
    for side, bench in benches.items():
        plain = bench.rouge_1(bench.paper_mix)
        found = {
            row: bench.rouge_1(bench.paper_mix, {name: kinds[:, places] for name, kinds in known.items()})
            for row, places in added.items()
        }
        results += [Result(row, side, score) for row, score in {"The paper's mix": plain, **found}.items()]
        gain = max(found.values()) - plain
        claim = f"{side}: the attributes bring no gain, taken as under {_NO_GAIN} points"
        notes.append(verdict(claim, gain < _NO_GAIN, f"at best {gain:+.2f}"))
    return Table("speaker-table3", title, results, notes)
