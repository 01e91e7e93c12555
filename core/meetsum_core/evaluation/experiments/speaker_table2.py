from collections.abc import Iterator

import numpy as np

from meetsum_core.evaluation.experiments.attributes import ATTRIBUTES, attributes_of
from meetsum_core.evaluation.experiments.study import Study, in_summary, verdict
from meetsum_core.evaluation.report import Result, Table

TITLE = "Speaker paper, Table 2: the gap in summary percentage between two kinds of speaker"

_UNITS = ("second", "DA", "word")
_PUBLISHED = ((1.2, 1.5, 1.3), (0.1, 0.5, 0.1), (0.1, 0.2, 0.1))
_SMALL = 2.0  # points; the paper calls its largest gap, 1.5, small


def run(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    rows = []
    for case in study.each(cases):
        document, kept = case.analysis.document(), case.analysis.features().candidates
        amounts = np.column_stack([document.seconds, np.ones(len(document)), document.sizes])
        rows.append((attributes_of(study, case)[kept], in_summary(case)[kept], amounts[kept]))
    kinds, labels, amounts = map(np.concatenate, zip(*rows, strict=True))
    gaps = []
    for kind in kinds.T:
        first, second = (100 * amounts[who & labels].sum(0) / amounts[who].sum(0) for who in (kind, ~kind))
        gaps.append(abs(first - second))
    results = [
        Result(attribute, unit, float(gap), value, digits=1)
        for attribute, measured, published in zip(ATTRIBUTES, gaps, _PUBLISHED, strict=True)
        for unit, gap, value in zip(_UNITS, measured, published, strict=True)
    ]
    widest = ATTRIBUTES[int(np.mean(gaps, axis=1).argmax())]
    notes = [
        f"{len(cases)} training meetings in place of 48, after the filter. Faculty are the professors.",
        verdict(
            f"every gap is small, under {_SMALL:g} points", np.max(gaps) < _SMALL, f"up to {np.max(gaps):.1f}"
        ),
        verdict("gender gives the widest gap", widest == ATTRIBUTES[0], f"the widest is {widest}"),
    ]
    yield Table("speaker-table2", TITLE, results, notes)
