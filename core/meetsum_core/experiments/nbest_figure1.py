from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.keywords import TOP, content_stems, precision_at_5, segments
from meetsum_core.evaluation.overlap import PRF
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.evaluation.tasks.keywords import keywords_of
from meetsum_core.experiments.study import Study, depths_of
from meetsum_core.experiments.verdicts import verdict
from meetsum_core.training.data import HUMAN, ONE_BEST

TITLE = "N-best paper, Figure 1: TF-IDF keywords against n"

_COLUMNS = {"F": 3, "P@5": 3, "Coverage, %": 1, "Oracle F": 3}  # with their digits
_PUBLISHED = {("1", "Coverage, %"): 65.0, ("Human", "F"): 0.34}
_PUBLISHED |= {("1", "Oracle F"): 0.583, ("20", "Oracle F"): 0.592}
_LISTED = 6  # the paper's annotators gave a segment 5.92 words


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists().items():
        depths = depths_of(cases)
        by_meeting = [spans for case in study.each(cases) if (spans := list(_scores(case, depths)))]
        means = np.concatenate(by_meeting).mean(axis=0).tolist()
        results = [
            Result(row, f"{column} ({kind})", value, _PUBLISHED.get((row, column)), digits=digits)
            for row, values in zip([*map(str, depths), "Human"], means, strict=True)
            for (column, digits), value in zip(_COLUMNS.items(), values, strict=True)
        ]
        f, _, coverage, oracle = np.array([np.mean(spans, axis=0) for spans in by_meeting]).T
        notes = [
            f"{sum(map(len, by_meeting))} topic spans of {len(cases)} meetings. The paper's keywords are not "
            "public: here they are the stems of a span's title and linked minutes that were said in it. F "
            f"and the oracle take the {_LISTED} most used, as many as the paper's lists hold.",
            *study.notes_on_lists(kind, cases),
            verdict(f"coverage grows from n = 1 to {depths[-1]}", coverage[-2] - coverage[0], digits=1),
            verdict("F gains from n = 1 to 6", f[:-1][:6][-1] - f[0], digits=3),
            verdict(f"the oracle rises from n = 1 to {depths[-1]}", oracle[-2] - oracle[0], digits=3),
            verdict("human transcripts beat the best n", f[-1] - max(f[:-1], key=np.mean), digits=3),
        ]
        curves = [f"{column} ({kind})" for column in _COLUMNS if column != "P@5"]
        yield Table("nbest-figure1", f"{TITLE} ({kind} lists)", results, notes, curves)


def _scores(case: Case, depths: Sequence[int]) -> Iterator[Floats]:
    """For each span: the depths and then the human text, by columns."""
    spans = segments(case.meeting, case.annotations)
    inputs = [*(replace(ONE_BEST, nbest=depth) for depth in depths), HUMAN]
    found = [keywords_of(case, replace(side, keywords="tfidf", top=TOP), spans) for side in inputs]
    layers = [*case.analysis.document(HUMAN).layers, *case.analysis.document(inputs[-2]).layers]
    for span, keywords in zip(spans, zip(*found, strict=True), strict=True):
        words = (set(" ".join(layer.texts[span.first : span.last + 1]).split()) for layer in layers)
        said, *heard = (set(content_stems([" ".join(distinct)])) for distinct in words)
        if wanted := [stem for stem in span.keywords if stem in said]:
            available = [*(set[str]().union(*heard[:depth]) for depth in depths), said]
            yield np.array([_row(*pair, wanted) for pair in zip(keywords, available, strict=True)])
    case.release()


def _row(keywords: Sequence[str], available: set[str], wanted: Sequence[str]) -> list[float]:
    listed = set(wanted[:_LISTED])
    drawn = min(len(listed & available), TOP)  # whichever the oracle draws, all are right
    return [
        PRF.from_sets(set(content_stems(keywords)), listed).f,
        precision_at_5(keywords, set(wanted)),
        100 * len(available.intersection(wanted)) / len(wanted),
        PRF.from_counts(drawn, drawn, len(listed)).f,
    ]
