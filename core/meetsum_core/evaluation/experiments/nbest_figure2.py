from collections.abc import Iterator

from meetsum_core.evaluation.experiments.mmr_curve import DIFFERENCES, MMR, by_depth, rouge_2
from meetsum_core.evaluation.experiments.study import Study, verdict
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.settings import DEPTHS

TITLE = "N-best paper, Figure 2: ROUGE-2 F of MMR at 18% against n"


def run(study: Study) -> Iterator[Table]:
    for kind, cases in study.lists("test").items():
        (*recognized, _), (*mapped, human) = rouge_2(study, cases, [*by_depth("mmr"), MMR]).tolist()
        curves = {"ASR words": recognized, "Mapped human words": mapped}
        results = [
            Result(str(depth), f"{column} ({kind})", score, digits=4)
            for column, curve in curves.items()
            for depth, score in zip(DEPTHS, curve, strict=True)
        ]
        results.append(Result("Human", results[-1].column, human, 0.3613, digits=4))
        notes = [f"{len(cases)} meetings. {DIFFERENCES}", *study.notes_on_lists(kind, cases)]
        for column, (first, second, *deeper) in curves.items():
            evidence = (
                f"{first:.4f} at n = 1, {second:.4f} at 2, {min(deeper):.4f} to {max(deeper):.4f} beyond"
            )
            notes.append(
                verdict(f"{column} gain from more hypotheses", min(second, *deeper) > first, evidence)
            )
        notes += [
            verdict(
                "mapped words score above ASR words",
                min(mapped) > max(recognized),
                f"{min(mapped):.4f} at worst against {max(recognized):.4f} at best",
            ),
            verdict(
                "human transcripts stay ahead", human > max(mapped), f"{human:.4f} against {max(mapped):.4f}"
            ),
        ]
        yield Table(
            "nbest-figure2", f"{TITLE} ({kind} lists)", results, notes, [f"{c} ({kind})" for c in curves]
        )
