from collections.abc import Iterator

from meetsum_core.evaluation.experiments.mmr_curve import DIFFERENCES, MMR, by_depth, rouge_2
from meetsum_core.evaluation.experiments.study import Study, verdict_on_gain
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.settings import DEPTHS

TITLE = "N-best paper, Figure 2: ROUGE-2 F of MMR at 18% against n"


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists("test").items():
        found = rouge_2(study, cases, [*by_depth("mmr"), MMR])
        recognized, mapped, human = found.recognized[:-1], found.mapped[:-1], found.mapped[-1]
        curves = {"ASR words": recognized, "Mapped human words": mapped}
        results = [
            Result(str(depth), f"{column} ({kind})", score, digits=4)
            for column, curve in curves.items()
            for depth, score in zip(DEPTHS, curve.mean(axis=1).tolist(), strict=True)
        ]
        results.append(Result("Human", results[-1].column, float(human.mean()), 0.3613, digits=4))
        shares = found.mapped_share.mean(axis=1)
        notes = [
            f"{len(cases)} meetings. {DIFFERENCES} The budget counts the chosen hypotheses' words, so the "
            f"mapped summary is {shares[0]:.1%} of the human words at n = 1 and {shares[-2]:.1%} at 20.",
            *study.notes_on_lists(kind, cases),
            *(
                verdict_on_gain(f"{column} gain on average for n > 1", curve[0], curve[1:].mean(axis=0), 4)
                for column, curve in curves.items()
            ),
            verdict_on_gain("mapped words beat ASR words", recognized.mean(axis=0), mapped.mean(axis=0), 4),
            verdict_on_gain(
                "human transcripts beat the best n", mapped[mapped.mean(axis=1).argmax()], human, 4
            ),
        ]
        yield Table(
            "nbest-figure2", f"{TITLE} ({kind} lists)", results, notes, [f"{c} ({kind})" for c in curves]
        )
