from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.experiments.study import Study, verdict_on_gain
from meetsum_core.evaluation.keywords import TOP, TopicSpan, content_stems, precision_at_5, segments
from meetsum_core.evaluation.overlap import PRF
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.tasks.keywords import keywords_of
from meetsum_core.settings import DEPTHS, Settings
from meetsum_core.training.data import HUMAN, ONE_BEST

TITLE = "N-best paper, Figure 1: TF-IDF keywords against n"

_COLUMNS = {"F": 3, "P@5": 3, "Coverage, %": 1, "Oracle F": 3}  # with their digits
_PUBLISHED = {
    ("1", "Coverage, %"): 65.0,
    ("1", "Oracle F"): 0.583,
    ("20", "Oracle F"): 0.592,
    ("Human", "F"): 0.34,
}
_INPUTS = {str(depth): replace(ONE_BEST, nbest=depth) for depth in DEPTHS} | {"Human": HUMAN}


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists("dev", "test").items():
        # segments by inputs by columns
        scores = np.array([row for case in study.each(cases) for row in _scores(case)])
        means = dict(zip(_INPUTS, scores.mean(axis=0).tolist(), strict=True))
        results = [
            Result(row, f"{column} ({kind})", value, _PUBLISHED.get((row, column)), digits=digits)
            for row, values in means.items()
            for (column, digits), value in zip(_COLUMNS.items(), values, strict=True)
        ]
        f, _, coverage, oracle = (dict(zip(_INPUTS, column, strict=True)) for column in scores.T)
        best = max((f[str(depth)] for depth in DEPTHS), key=np.mean)
        notes = [
            f"{len(scores)} topic spans of {len(cases)} meetings, to depth 20. The paper's keywords are "
            "not public: here they are the stems of a span's title and linked minutes that were said in "
            "it. These lists are longer than the paper's six words, which lowers F and leaves the oracle "
            "five right words at nearly any depth: compare trends.",
            *study.notes_on_lists(kind, cases),
            verdict_on_gain("coverage grows from n = 1 to 20", coverage["1"], coverage["20"], 1),
            verdict_on_gain("F gains from n = 1 to 6", f["1"], f["6"], 3),
            verdict_on_gain("the oracle rises a little", oracle["1"], oracle["20"], 3),
            verdict_on_gain("human transcripts beat the best n", best, f["Human"], 3),
        ]
        curves = [f"{column} ({kind})" for column in _COLUMNS if column != "P@5"]
        yield Table("nbest-figure1", f"{TITLE} ({kind} lists)", results, notes, curves)


def _scores(case: Case) -> Iterator[Floats]:
    """For each segment, inputs by columns."""
    spans = segments(case.meeting, case.annotations)
    found = [keywords_of(case, replace(side, keywords="tfidf", top=TOP), spans) for side in _INPUTS.values()]
    for segment, keywords in zip(spans, zip(*found, strict=True), strict=True):
        wanted = segment.reference & _stems_by_depth(case, HUMAN, segment)[0]
        if wanted:
            heard = _stems_by_depth(case, replace(ONE_BEST, nbest=DEPTHS[-1]), segment)
            available = [*(heard[min(depth, len(heard)) - 1] for depth in DEPTHS), wanted]
            yield np.array([_row(*pair, wanted) for pair in zip(keywords, available, strict=True)])
    case.release()


def _row(keywords: Sequence[str], available: frozenset[str], wanted: frozenset[str]) -> list[float]:
    covered = len(wanted & available)
    drawn = min(covered, TOP)  # whichever the oracle draws, all are right
    return [
        PRF.from_sets(set(content_stems(keywords)), wanted).f,
        precision_at_5(keywords, wanted),
        100 * covered / len(wanted),
        PRF.from_counts(drawn, drawn, len(wanted)).f,
    ]


def _stems_by_depth(case: Case, side: Settings, segment: TopicSpan) -> list[frozenset[str]]:
    """What the segment holds down to each depth."""
    held: list[frozenset[str]] = [frozenset()]
    seen: set[str] = set()
    for layer in case.analysis.document(side).layers:
        new = set(" ".join(layer.texts[segment.first : segment.last + 1]).split()) - seen
        seen |= new
        held.append(held[-1].union(content_stems(new)))
    return held[1:]
