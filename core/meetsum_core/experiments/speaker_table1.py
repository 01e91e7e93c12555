from collections.abc import Iterator
from functools import partial

import numpy as np

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.evaluation.cases import provenance
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.experiments.study import Study, in_summary
from meetsum_core.experiments.verdicts import jackknifed, verdict
from meetsum_core.settings import LEVELS
from meetsum_core.summarize.features import FAMILIES

TITLE = "Speaker paper, Table 1: how well each feature parts summary DAs from the rest"

# feature -> the paper's row, its AbsDiff at mt, spkr and turn, and its Fisher ratios
_PUBLISHED = {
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


def run(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    sums: dict[tuple[str, str], list[Floats]] = {}  # of each meeting: both classes' counts, sums and squares
    for case in study.each(cases):
        features = case.analysis.features()
        labels = in_summary(case)[features.candidates]
        for column, values in features.values.items():
            sums.setdefault(column, []).append(
                np.array([labels, ~labels]) @ np.vander(values, 3, increasing=True)
            )

    def parting(criterion: str, feature: str, level: str, meetings: Bools) -> float:
        count, total, squares = np.array(sums[feature, level])[meetings].sum(axis=0).T
        gap, spread = abs(np.subtract(*total / count)), (squares / count - (total / count) ** 2).sum()
        return float(gap if criterion == "AbsDiff" else gap**2 / spread)

    def gain(criterion: str, family: str, level: str, meetings: Bools) -> float:
        ours, mt = ([parting(criterion, f, at, meetings) for f in FAMILIES[family]] for at in (level, "mt"))
        return float(np.mean(ours) - np.mean(mt))

    everyone = np.ones(len(cases), dtype=bool)
    for place, criterion in enumerate(("AbsDiff", "Fisher ratio")):
        results = [
            Result(row, f"{criterion} {level}", parting(criterion, feature, level, everyone), value, digits=3)
            for feature, (row, *published) in _PUBLISHED.items()
            for level, value in zip(LEVELS, published[place], strict=True)
        ]
        notes = [f"{len(cases)} training meetings in place of 48.", *provenance(cases[0], on_asr=False)]
        for family, level in (*((family, "spkr") for family in FAMILIES), ("location", "turn")):
            gains = jackknifed(partial(gain, criterion, family, level), len(cases))
            notes.append(verdict(f"{level} beats mt on {family}", gains, digits=3))
        yield Table("speaker-table1", f"{TITLE} ({criterion})", results, notes)
