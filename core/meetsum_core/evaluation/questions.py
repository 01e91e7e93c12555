"""How much of an answer lies where annotators found the answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from meetsum_core.annotations import Span
from meetsum_core.common.arrays import Ints
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.counts import utterance_sizes
from meetsum_core.evaluation.tasks import Measure, Request, Task
from meetsum_core.settings import Size

ANSWER_WORDS = 200
_COLUMN = "Share in span"


def share_in_spans(chosen: Iterable[int], spans: Sequence[Span], sizes: Ints) -> float:
    """The chosen utterances' words inside the spans, over 200 or the number returned if that is more."""
    indices = list(chosen)
    inside = [index for index in indices if any(first <= index <= last for first, last in spans)]
    return float(sizes[inside].sum() / max(sizes[indices].sum(), ANSWER_WORDS))


def measure(case: Case, request: Request) -> Iterator[Measure]:
    questions = case.annotations.questions
    if not questions:
        return
    sizes, size = utterance_sizes(case.meeting), Size(ANSWER_WORDS, "words")
    for row, settings in TASK.rows(request.ours).items():
        shares = []
        for question in questions:
            view = case.analysis.view(replace(settings, about=question.text, size=size))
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
