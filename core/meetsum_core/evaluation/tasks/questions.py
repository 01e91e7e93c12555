from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.questions import ANSWER_WORDS, share_in_spans
from meetsum_core.evaluation.sizes import utterance_sizes
from meetsum_core.evaluation.tasks import Measure, Request, Task
from meetsum_core.settings import Size

_COLUMN = "Share in span"


def measure(case: Case, request: Request) -> Iterator[Measure]:
    questions = case.annotations.questions
    if not questions:
        return
    sizes = utterance_sizes(case.meeting)
    for row, settings in TASK.rows(request.ours).items():
        shares = []
        for question in questions:
            view = case.analysis.view(
                replace(settings, about=question.text, size=Size(ANSWER_WORDS, "words"))
            )
            shares.append(share_in_spans(case.original(view.chosen), question.spans, sizes))
        yield Measure(row, _COLUMN, fmean(shares))
    everything = range(len(sizes))
    yield Measure("Random", _COLUMN, fmean(share_in_spans(everything, q.spans, sizes) for q in questions))


TASK = Task(
    "Questions",
    measure,
    needs="questions with their spans: a corpus meeting's from QMSum, or a sample's",
    note=f"The share of a {ANSWER_WORDS}-word answer that lies inside the question's spans.",
)
