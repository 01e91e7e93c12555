from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.experiments.attributes import ATTRIBUTES, attributes_of
from meetsum_core.experiments.bench import FOLDS, Bench
from meetsum_core.experiments.study import Study, notes_on_sides
from meetsum_core.experiments.verdicts import verdict
from meetsum_core.settings import PAPER_NORM
from meetsum_core.summarize.features import mix_of

TITLE = "Speaker paper, Table 3: ROUGE-1 F at 15%, by features and their levels"

_R1 = [("R-1", 15)]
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


def run(study: Study) -> Iterator[Table]:
    sides = study.sides("train", "dev")
    benches = {name: Bench(study, side) for name, side in sides.items()}
    results, verdicts = [], []
    for place, (side, bench) in enumerate(benches.items()):
        picks, crossed = mix_of(PAPER_NORM, side == "ASR"), {}
        for (family, levels), published in _PUBLISHED.items():
            row = f"{_GROUPS[family]}: {levels}"
            mix = {"length": picks["length"], family: tuple(levels.split(" + "))}
            crossed[family, levels] = bench.scores(mix, _R1)[:, 0]
            results.append(Result(row, side, bench.scores(mix, _R1, on_dev=True).mean(), published[place]))
            results.append(Result(row, f"{side}, CV", crossed[family, levels].mean()))
        for family, picked in picks.items():
            rivals = {levels: scores for (varied, levels), scores in crossed.items() if varied == family}
            ours = rivals.pop(pick := " + ".join(picked))
            best = max(rivals, key=lambda levels: rivals[levels].mean())
            claim = f"{side}: for {family}, {pick} beats its best rival, {best}"
            verdicts.append(verdict(claim, ours - rivals[best]))
    train, dev = study.split("train"), study.split("dev")
    notes = [
        f"Fitted on {len(train)} meetings in place of 48, and scored on {len(dev)} dev meetings in place of "
        f"20. CV, which the verdicts use, is {FOLDS}-fold cross-validation over both. ROUGE-1 depends on the "
        "references' lengths, so compare the differences between rows, not the levels.",
        *notes_on_sides(dev, sides),
    ]
    yield Table("speaker-table3", TITLE, results, notes + verdicts)
    yield _with_attributes(study, benches, [*train, *dev])


def _with_attributes(study: Study, benches: dict[str, Bench], cases: Sequence[Case]) -> Table:
    title = "Speaker paper, section 4.2: the same in cross-validation, with speaker attributes as features"
    try:
        known = {case.name: attributes_of(study, case) for case in study.each(cases)}
    except MissingDataError as error:
        return Table("speaker-table3", title, notes=[f"Not run: {error}"])
    added: dict[str, list[int]] = {f"+ {attribute}": [n] for n, attribute in enumerate(ATTRIBUTES)}
    added = {"The paper's mix": [], **added, "+ all three": [0, 1, 2]}
    results, notes = [], ["The paper gives no figures for these."]
    for side, bench in benches.items():
        extras = ({name: kinds[:, places] for name, kinds in known.items()} for places in added.values())
        found = [bench.scores(mix_of(PAPER_NORM, side == "ASR"), _R1, extra)[:, 0] for extra in extras]
        results += [Result(row, side, scores.mean()) for row, scores in zip(added, found, strict=True)]
        claim = f"{side}: even the best of them brings no gain, taken as under {_NO_GAIN} points"
        notes.append(verdict(claim, max(found[1:], key=np.mean) - found[0], -inf, _NO_GAIN))
    return Table("speaker-table3", title, results, notes)
