"""Models that have not seen the meetings they are scored on."""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from meetsum_core.common.arrays import Ints
from meetsum_core.common.files import cache_folder
from meetsum_core.corpus import catalog
from meetsum_core.errors import InputError
from meetsum_core.evaluation.cases import SeenMeetingError
from meetsum_core.models import SHIPPED, Models
from meetsum_core.training.run import CORPUS_PARTS, fit_part


def models_for(name: str, corpus: str | None = None) -> Models:
    """Train-only models for a dev meeting, out-of-fold ones for a train meeting, else the shipped ones.

    With a `corpus`, models that are fitted on that alone.
    """
    entry = catalog.find(name)
    split = entry.split if entry else None
    if corpus:
        if entry and entry.corpus == corpus and split in ("train", "dev"):
            raise InputError(f"models fitted on {corpus} have seen {name}; score the other corpus")
        others = [other.name for other in catalog.entries() if other.corpus != corpus]
        return _Refitted(others, others)
    if split not in ("train", "dev") or name == catalog.SHOWCASE:
        return SHIPPED
    names = catalog.names(None, split)
    if split == "train":
        names = next([names[n] for n in held] for _, held in folds(names, 3) if names.index(name) in held)
    return _Refitted(names, [name])


def folds(names: Sequence[str], count: int) -> Iterator[tuple[Ints, Ints]]:
    """The places to fit on and to score. An AMI team, such as ES2002a to ES2002d, shares a fold."""
    teams = [catalog.team(name) for name in names]
    may_fit = np.array(names) != catalog.SHOWCASE
    splitter = GroupKFold(min(count, len(set(teams))), shuffle=True, random_state=0)
    return ((fitted[may_fit[fitted]], held) for fitted, held in splitter.split(teams, groups=teams))


@cache
def _shipped_digest() -> bytes:
    return sha256(b"".join(path.read_bytes() for path in sorted(map(SHIPPED.path, CORPUS_PARTS)))).digest()


class _Refitted(Models):
    """Refits a part when it is first needed, if the shipped one has seen an excluded meeting.

    The encoder and the parts over it are too slow for that, and serve unless they have seen a `barred` one.
    """

    def __init__(self, excluded: Sequence[str], barred: Sequence[str]) -> None:
        key = sha256(_shipped_digest() + " ".join(sorted(excluded)).encode()).hexdigest()[:16]
        super().__init__(cache_folder() / "held-out" / key)
        self._excluded, self._barred = frozenset(excluded), barred

    def path(self, part: str) -> Path:
        seen = SHIPPED.fitted_on(part)
        if part not in CORPUS_PARTS and not seen.isdisjoint(self._barred):
            raise SeenMeetingError(
                "the encoder has seen the corpora's train meetings, and cannot be refitted"
            )
        if part not in CORPUS_PARTS or seen.isdisjoint(self._excluded):
            return SHIPPED.path(part)
        path = self.folder / f"{part}.npz"
        if not path.is_file():
            # A part that is fitted on one corpus only takes the same splits of the other in its place.
            splits = {entry.split for entry in catalog.entries() if entry.name in seen}
            names = seen - self._excluded or set(catalog.names(None, *splits)) - self._excluded
            fit_part(part, sorted(names or set(catalog.names("icsi", "train"))), self, path)
        return path
