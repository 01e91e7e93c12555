from collections.abc import Iterator

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.evaluation.cases import provenance
from meetsum_core.evaluation.experiments.study import Study, in_summary, verdict
from meetsum_core.evaluation.report import Result, Table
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


def abs_diff(summary: Floats, rest: Floats) -> float:
    return float(abs(summary.mean() - rest.mean()))


def fisher_ratio(summary: Floats, rest: Floats) -> float:
    return abs_diff(summary, rest) ** 2 / float(summary.var() + rest.var())


def run(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    features = [case.analysis.features() for case in study.each(cases)]
    labels = np.concatenate([in_summary(c)[f.candidates] for c, f in zip(cases, features, strict=True)])
    values = {column: np.concatenate([f.values[column] for f in features]) for column in features[0].values}
    for place, (criterion, compute) in enumerate((("AbsDiff", abs_diff), ("Fisher ratio", fisher_ratio))):
        found = {column: compute(value[labels], value[~labels]) for column, value in values.items()}
        results = [
            Result(row, f"{criterion} {level}", found[feature, level], value, digits=3)
            for feature, (row, *published) in _PUBLISHED.items()
            for level, value in zip(LEVELS, published[place], strict=True)
        ]
        notes = [f"{len(cases)} training meetings in place of 48.", *provenance(cases[0], on_asr=False)]
        for level, kind, names in (
            ("spkr", "every feature", _PUBLISHED),
            ("turn", "most location features", FAMILIES["location"]),
        ):
            wins = sum(found[name, level] > found[name, "mt"] for name in names)
            # In the paper itself, turn wins on five of the six.
            holds = wins == len(names) if level == "spkr" else wins > len(names) / 2
            notes.append(verdict(f"{level} beats mt on {kind}", holds, f"{wins} of {len(names)}"))
        yield Table("speaker-table1", f"{TITLE} ({criterion})", results, notes)
