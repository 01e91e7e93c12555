from collections.abc import Iterator, Sequence

import numpy as np

from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.keywords import segments
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.sizes import word_sizes
from meetsum_core.experiments.study import Study
from meetsum_core.settings import Settings
from meetsum_core.training.data import HUMAN, ONE_BEST

TITLE = "N-best paper, Table 1: the average topic segment"

_ROWS = ("Words", "Sentences", "Sentence length", "S.D. of sentence length")
_PUBLISHED = {"Human": (1867, 269, 6.94, 7.91), "1-best": (1861, 202, 9.20, 12.48)}


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists().items():
        results = []
        for column, side in (("Human", HUMAN), ("1-best", ONE_BEST)):
            formed = cases if side == HUMAN else map(study.in_segments, cases)
            statistics = [row for case in study.each(formed) for row in _statistics(case, side)]
            rows = zip(_ROWS, np.mean(statistics, 0), _PUBLISHED[column], strict=True)
            results += [Result(row, f"{column}, {kind}", mean, published) for row, mean, published in rows]
        error_rate = 100 * np.mean([case.analysis.word_error_rate or 0.0 for case in cases])
        results.append(Result("WER, %", f"1-best, {kind}", float(error_rate), 41.0))
        notes = [
            f"{len(statistics)} topic spans of {len(cases)} meetings in place of 134 segments of 26. "
            "Human sentences are DAs, and the 1-best's are DAs joined where no pause parts them.",
            *study.notes_on_lists(kind, cases),
        ]
        yield Table("nbest-table1", f"{TITLE} ({kind} lists)", results, notes)


def _statistics(case: Case, side: Settings) -> Iterator[Sequence[float]]:
    sizes = word_sizes(case.analysis.view(side).texts)
    for segment in segments(case.meeting, case.annotations):
        lengths = sizes[case.seen_from(segment.first) : case.seen_from(segment.last + 1)]
        lengths = lengths[lengths > 0]
        if len(lengths):
            yield lengths.sum(), len(lengths), lengths.mean(), lengths.std()
