from collections.abc import Iterator

from meetsum_core.evaluation.report import Table
from meetsum_core.experiments.mmr_curve import by_depth, curve_results, note_on_meetings
from meetsum_core.experiments.study import Study
from meetsum_core.experiments.verdicts import verdict

TITLE = "N-best paper, section 5.3: pooled hypotheses, ROUGE-2 F of the mapped human words at 18%"

_ALIKE = 0.01


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists().items():
        each, pooled = (by_depth(study, cases, method)[1] for method in ("mmr", "mmr-pooled"))
        curves = {f"Each hypothesis ({kind})": each, f"Pooled ({kind})": pooled}
        claim = f"pooling does alike for n > 1, taken as within {_ALIKE}"
        notes = [
            f"{note_on_meetings(cases)} The paper gives no figures.",
            *study.notes_on_lists(kind, cases),
            verdict(claim, (pooled - each)[1:].mean(axis=0), -_ALIKE, _ALIKE, digits=4),
        ]
        results = curve_results(cases, curves)
        yield Table("nbest-pooled", f"{TITLE} ({kind} lists)", results, notes, list(curves))
