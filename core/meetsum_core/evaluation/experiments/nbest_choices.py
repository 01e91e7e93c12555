from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.experiments.mmr_curve import MMR
from meetsum_core.evaluation.experiments.study import Study, in_summary, verdict
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.rouge import Rouge

TITLE = "N-best paper, section 5.3: how often the first hypothesis is the one"

_FIFTEEN_BEST = replace(MMR, transcript="asr", nbest=15)


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists("test").items():
        ranks = [
            rank for case in study.each(cases) for rank in case.analysis.view(_FIFTEEN_BEST).chosen.values()
        ]
        first = 100 * fmean(rank == 0 for rank in ranks)
        beaten = 100 * fmean(is_beaten for case in study.each(cases) for is_beaten in _first_is_beaten(case))
        results = [
            Result("MMR's choice at n = 15 is the first, %", kind, first, 2.86),
            Result("A reference DA's best hypothesis is not the first, %", kind, beaten, 75.0),
        ]
        notes = [
            f"{len(cases)} meetings. The best is by ROUGE-2 among 20 hypotheses in place of 50. Ties go "
            "to the first, also in MMR, which cannot tell hypotheses apart by their function words.",
            *study.notes_on_lists(kind, cases),
            verdict(
                "MMR mostly chooses another than the first", first < 50, f"{100 - first:.0f}% of the time"
            ),
            verdict("the best is mostly another than the first", beaten > 50, f"{beaten:.0f}% of the time"),
        ]
        yield Table("nbest-choices", f"{TITLE} ({kind} lists)", results, notes)


def _first_is_beaten(case: Case) -> Iterator[bool]:
    lists = case.meeting.asr.lists if case.meeting.asr else ()
    for index in in_summary(case).nonzero()[0].tolist():
        rouge = Rouge([case.meeting.utterances[index].text])
        if scores := [rouge.rouge_n(rouge.encode(hypothesis.text), 2).f for hypothesis in lists[index]]:
            yield max(scores) > scores[0]
