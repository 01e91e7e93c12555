from collections.abc import Iterator

from meetsum_core.evaluation.experiments.mmr_curve import DIFFERENCES, by_depth, rouge_2
from meetsum_core.evaluation.experiments.study import Study, verdict
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.settings import DEPTHS

TITLE = "N-best paper, section 5.3: pooled hypotheses, ROUGE-2 F of the mapped human words at 18%"

_METHODS = {"Each hypothesis": "mmr", "Pooled": "mmr-pooled"}
_SIMILAR = 0.01


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists("test").items():
        curves = {
            f"{name} ({kind})": rouge_2(study, cases, by_depth(m)).mapped.mean(axis=1)
            for name, m in _METHODS.items()
        }
        results = [
            Result(str(depth), column, score, digits=4)
            for column, curve in curves.items()
            for depth, score in zip(DEPTHS, curve.tolist(), strict=True)
        ]
        each, pooled = curves.values()
        gap = float((pooled - each)[1:].mean())
        notes = [
            f"{len(cases)} meetings. {DIFFERENCES} The paper gives no figures.",
            *study.notes_on_lists(kind, cases),
            verdict(
                f"the two do alike, taken as within {_SIMILAR}",
                abs(gap) < _SIMILAR,
                f"pooling gives {gap:+.4f} on average for n > 1",
            ),
        ]
        yield Table("nbest-pooled", f"{TITLE} ({kind} lists)", results, notes, list(curves))
