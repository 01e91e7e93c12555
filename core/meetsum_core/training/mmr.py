"""MMR's lambda, chosen as in the n-best paper: by ROUGE-2 at 18% on the dev meetings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from meetsum_core.errors import InputError
from meetsum_core.evaluation.rouge import rouge_n
from meetsum_core.models import Arrays, Models
from meetsum_core.settings import Settings, Size
from meetsum_core.summarize.mmr import rank_with
from meetsum_core.summarize.selection import select
from meetsum_core.training.data import Labelled, fitting_names, labelled

_LAMBDAS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_INPUT = Settings(transcript="asr", nbest=5)


def meetings() -> list[str]:
    return fitting_names("icsi", "dev")


def fit(names: Sequence[str], models: Models, lists: Path | None) -> Arrays:
    if lists:
        names = [name for name in names if (lists / f"{name}.nbest").is_file()]
        if not names:
            raise InputError(f"{lists} holds no M.nbest file of an ICSI dev meeting, such as Bed008.nbest")
    recognized = [meeting for meeting in labelled(names, models, lists) if meeting.analysis.meeting.asr]
    return {
        method: np.array(max(_LAMBDAS, key=lambda weight: sum(_score(m, method, weight) for m in recognized)))
        for method in ("mmr", "mmr-pooled")
    }


def _score(meeting: Labelled, method: str, weight: float) -> float:
    """Of the human words of the chosen utterances."""
    analysis = meeting.analysis
    document = analysis.document(_INPUT)
    chosen = select(document, rank_with(document, analysis.lexicon, method, weight).order, Size(0.18))
    summary, *references = (
        " ".join(analysis.meeting.utterances[index].text for index in sorted(indices))
        for indices in (chosen, *(reference.utterances for reference in meeting.annotations.references))
    )
    return rouge_n(summary, references, 2).f
