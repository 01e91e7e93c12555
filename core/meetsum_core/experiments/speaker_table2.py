from collections.abc import Iterator

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, divide
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.experiments.attributes import ATTRIBUTES, attributes_of
from meetsum_core.experiments.study import Study, in_summary
from meetsum_core.experiments.verdicts import jackknifed, verdict

TITLE = "Speaker paper, Table 2: the gap in summary percentage between two kinds of speaker"

_UNITS = ("second", "DA", "word")
_PUBLISHED = ((1.2, 1.5, 1.3), (0.1, 0.5, 0.1), (0.1, 0.2, 0.1))
_SMALL = 2.0  # points; the paper calls its largest gap, 1.5, small


def run(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    sums = []
    for case in study.each(cases):
        document, kept = case.analysis.document(), case.analysis.features().candidates
        amounts = np.column_stack([document.seconds, np.ones(len(document)), document.sizes])[kept]
        kinds, labels = attributes_of(study, case)[kept].T, in_summary(case)[kept]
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

    results = [
        Result(ATTRIBUTES[row], _UNITS[column], abs(float(gap)), _PUBLISHED[row][column], digits=1)
        for (row, column), gap in np.ndenumerate(gaps(np.ones(len(cases), dtype=bool)))
    ]
    notes = [
        f"{len(cases)} training meetings in place of 48, after the filter. Faculty are the professors. "
        "Speakers are compared within meetings, whose references differ in length. The verdicts count DAs.",
        *(
            verdict(f"the {name} gap is small, under {_SMALL:g} points", in_das(n), -_SMALL, _SMALL, digits=1)
            for n, name in enumerate(ATTRIBUTES)
        ),
        verdict("gender gives the widest gap", jackknifed(gender_lead, len(cases)), digits=1),
    ]
    yield Table("speaker-table2", TITLE, results, notes)
