from collections.abc import Iterator

import numpy as np

from meetsum_core.evaluation.report import Result, Table
from meetsum_core.experiments.mmr_curve import MMR, by_depth, curve_results, note_on_meetings, rouge_2, tested
from meetsum_core.experiments.study import Study
from meetsum_core.experiments.verdicts import verdict

TITLE = "N-best paper, Figure 2: ROUGE-2 F of MMR at 18% against n"


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists().items():
        recognized, mapped, shares = by_depth(study, cases, "mmr")
        human = np.array([rouge_2(case, [MMR])[0][0] for case in cases])
        curves = {f"ASR words ({kind})": recognized, f"Mapped human words ({kind})": mapped}
        results = curve_results(cases, curves)
        results.append(Result("Human", results[-1].column, human[tested(cases)].mean(), 0.3613, digits=4))
        gains = {
            "ASR words gain, on average over n > 1": recognized[1:].mean(axis=0) - recognized[0],
            "mapped words gain, on average over n > 1": mapped[1:].mean(axis=0) - mapped[0],
            "mapped words beat ASR words": (mapped - recognized).mean(axis=0),
            "human transcripts beat the best n's mapped words": human - mapped[mapped.mean(axis=1).argmax()],
        }
        notes = [
            f"{note_on_meetings(cases)} The budget counts the chosen hypotheses' words, so the mapped "
            f"summary is {shares[0].mean():.1%} of the human words at n = 1 and {shares[-1].mean():.1%}"
            " at the last.",
            *study.notes_on_lists(kind, cases),
            *(verdict(claim, gain, digits=4) for claim, gain in gains.items()),
        ]
        yield Table("nbest-figure2", f"{TITLE} ({kind} lists)", results, notes, list(curves))
