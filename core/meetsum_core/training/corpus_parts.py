"""The parts that are fitted on the corpora alone, quickly enough to be refitted for any held-out set."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from meetsum_core.common.files import write_atomically
from meetsum_core.models import Arrays, Models, pack_words
from meetsum_core.training import confusions, maxent, mmr, words

# Each has `meetings()`, those of the shipped weights, and `fit`, which may read the parts before it.
CORPUS_PARTS = {"confusions": confusions, "words": words, "maxent": maxent, "mmr": mmr}


def fit_part(part: str, names: Sequence[str], models: Models, path: Path, lists: Path | None = None) -> None:
    """With `lists`, a folder of M.nbest files, MMR is tuned on those in place of the corpus's 1-best."""
    names = mmr.listed(names, lists) if lists and part == "mmr" else names
    with threadpool_limits(1):  # sums must run in one order for the weights to come out the same
        arrays = CORPUS_PARTS[part].fit(names, models, *[lists] * (part == "mmr"))
    save_part(path, names, arrays)


def save_part(path: Path, names: Sequence[str], arrays: Arrays) -> None:
    buffer = BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, fitted_on=pack_words(names), **arrays)
    write_atomically(path, buffer.getvalue())
