"""Fits the parts in meetsum_core.models from the corpora.

Each part is a module here with `meetings()`, the corpus meetings that its shipped weights are fitted on,
and `fit(names, models)`, which returns its arrays. A part may read earlier parts through `models`.
"""

from collections.abc import Sequence
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType

import numpy as np

from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog
from meetsum_core.models import Models, pack_words

PARTS = ("confusions", "words", "maxent", "mmr", "best", "topics", "keywords", "minutes")
NXT_PARTS = ("topics",)  # their labels are only in the NXT files, whose path both functions also take


def trainer(part: str) -> ModuleType:
    return import_module(f"{__name__}.{part}")


def fit_part(
    part: str,
    names: Sequence[str],
    models: Models,
    path: Path,
    nxt: Path | None = None,
    lists: Path | None = None,
) -> None:
    from threadpoolctl import threadpool_limits

    from meetsum_core.common.files import write_atomically

    module = trainer(part)
    with threadpool_limits(1):  # sums must run in one order for the weights to come out the same
        arrays = module.fit(names, models, *((lists,) if part == "mmr" else _labels(part, nxt)))
    buffer = BytesIO()
    np.savez_compressed(buffer, fitted_on=pack_words(names), **arrays)
    write_atomically(path, buffer.getvalue())


def train(
    folder: Path,
    parts: Sequence[str] = PARTS,
    progress: Progress | None = None,
    nxt: Path | None = None,
    lists: Path | None = None,
) -> Models:
    """Writes the parts into a folder, the same on every run. Without `nxt`, NXT_PARTS are left out.

    With `lists`, a folder of M.nbest files, MMR is tuned on those in place of the corpus ASR.
    """
    from meetsum_core.corpus.download import ensure_meetings

    possible = (part for part in PARTS if part in parts and (nxt or part not in NXT_PARTS))
    wanted = {part: trainer(part).meetings(*_labels(part, nxt)) for part in possible}
    needed = {name for names in wanted.values() for name in names}
    ensure_meetings([entry for entry in catalog.entries() if entry.name in needed], progress)
    models = Models(folder)
    for done, (part, names) in enumerate(wanted.items()):
        if progress:
            progress(f"Fitting {part}", done, len(wanted))
        fit_part(part, names, models, folder / f"{part}.npz", nxt, lists)
    return models


def _labels(part: str, nxt: Path | None) -> tuple[Path | None, ...]:
    return (nxt,) if part in NXT_PARTS else ()
