"""MMR's ROUGE-2 at 18% of the words, which the n-best paper's summary experiments share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.corpus import catalog
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.report import Result
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.experiments.study import Study, depths_of
from meetsum_core.settings import Settings, Size

MMR = Settings(method="mmr", size=Size(0.18))


def rouge_2(case: Case, inputs: Sequence[Settings]) -> list[tuple[float, float, float]]:
    """For each input: of the words chosen, of those lines' human words, and the latter's share of all."""
    scorer, scores = SummaryScorer(case.meeting, case.annotations), []
    for view in map(case.analysis.view, inputs):
        chosen, text = case.original(view.chosen), " ".join(line.text for line in view.summary)
        own, mapped = (scorer.score_indices(chosen, words).rouge_2 for words in (text, None))
        scores.append((own, mapped, scorer.sizes[chosen].sum() / scorer.sizes.sum()))
    case.release()
    return scores


def by_depth(study: Study, cases: Sequence[Case], method: str) -> Floats:
    """The three of `rouge_2`, by depths, by meetings. The units are pause-based segments."""
    inputs = [replace(MMR, method=method, transcript="asr", nbest=depth) for depth in depths_of(cases)]
    return np.array([rouge_2(study.in_segments(case), inputs) for case in study.each(cases)]).T


def tested(cases: Sequence[Case]) -> list[int]:
    """The places of the test meetings, or of all where none is."""
    places = [n for n, case in enumerate(cases) if case.name in catalog.names("icsi", "test")]
    return places or list(range(len(cases)))


def curve_results(cases: Sequence[Case], curves: dict[str, Floats]) -> list[Result]:
    return [
        Result(str(depth), column, score, digits=4)
        for column, curve in curves.items()
        for depth, score in zip(depths_of(cases), curve[:, tested(cases)].mean(axis=1).tolist(), strict=True)
    ]


def note_on_meetings(cases: Sequence[Case]) -> str:
    return f"The table is of {len(tested(cases))} meetings; the verdicts also take any dev meetings."
