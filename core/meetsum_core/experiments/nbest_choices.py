from collections.abc import Iterator
from dataclasses import replace
from math import inf
from statistics import fmean

import numpy as np

from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.rouge import Rouge
from meetsum_core.experiments.mmr_curve import MMR, note_on_meetings, tested
from meetsum_core.experiments.study import Study, depths_of
from meetsum_core.experiments.verdicts import verdict

TITLE = "N-best paper, section 5.3: how often the first hypothesis is the one"


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists().items():
        first, beaten = 100 * np.array([_shares(study.in_segments(case)) for case in study.each(cases)]).T
        test = tested(cases)
        results = [
            Result("MMR's choice at n = 15 is the first, %", kind, first[test].mean(), 2.86),
            Result("A reference's best hypothesis is not the first, %", kind, beaten[test].mean(), 75.0),
        ]
        notes = [
            f"{note_on_meetings(cases)} The best is by ROUGE-2 among {depths_of(cases)[-1]} hypotheses; the "
            "paper had 50. Ties go to the first.",
            *study.notes_on_lists(kind, cases),
            verdict("MMR chooses the first under 50% of the time", first, -inf, 50, digits=0),
            verdict("the best is another than the first over 50% of the time", beaten, 50, digits=0),
        ]
        yield Table("nbest-choices", f"{TITLE} ({kind} lists)", results, notes)


def _shares(case: Case) -> tuple[float, float]:
    ranks = case.analysis.view(replace(MMR, transcript="asr", nbest=15)).chosen.values()
    linked, is_beaten = {i for reference in case.annotations.references for i in reference.utterances}, []
    for place, hypotheses in enumerate(case.seen.asr.lists if case.seen.asr else ()):
        said = [case.meeting.utterances[index].text for index in case.original([place]) if index in linked]
        if hypotheses and said:
            rouge = Rouge([" ".join(said)])
            scores = [rouge.rouge_n(rouge.encode(hypothesis.text), 2).f for hypothesis in hypotheses]
            is_beaten.append(max(scores) > scores[0])
    case.release()
    return fmean(rank == 0 for rank in ranks), fmean(is_beaten)
