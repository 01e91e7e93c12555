"""Models that have not seen the meetings they are scored on."""

from collections.abc import Collection
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from meetsum_core.corpus import catalog
from meetsum_core.errors import InputError
from meetsum_core.models import SHIPPED, Models
from meetsum_core.training.corpus_parts import CORPUS_PARTS, fit_part

_FOLDS = 3


def models_for(name: str) -> Models:
    """Train-only models for a dev meeting, out-of-fold ones for a train meeting, else the shipped ones."""
    entry = catalog.find(name)
    if entry is None or entry.split not in ("train", "dev") or entry.name == catalog.SHOWCASE:
        return SHIPPED
    if entry.split == "dev":
        return models_without(frozenset(catalog.names(None, "dev")))
    return models_without(frozenset(n for n in catalog.names(None, "train") if fold_of(n) == fold_of(name)))


def models_from(corpus: str) -> Models:
    """Models fitted on one corpus alone, to be scored on the other."""
    return models_without(frozenset(e.name for e in catalog.entries() if e.corpus != corpus))


def fold_of(name: str, folds: int = _FOLDS) -> int:
    """The meetings of one AMI team, such as ES2002a to ES2002d, share a fold."""
    return _teams().index(name.rstrip("abcd")) % folds


@cache
def models_without(excluded: frozenset[str]) -> Models:
    return _Refitted(excluded)


@cache
def _teams() -> list[str]:
    return sorted({name.rstrip("abcd") for name in catalog.names(None, "train", "dev")})


@cache
def _shipped_digest() -> bytes:
    return sha256(b"".join(path.read_bytes() for path in sorted(map(SHIPPED.path, CORPUS_PARTS)))).digest()


class _Refitted(Models):
    """Refits a part when it is first needed, if the shipped one has seen an excluded meeting."""

    def __init__(self, excluded: Collection[str]) -> None:
        key = sha256(_shipped_digest() + " ".join(sorted(excluded)).encode()).hexdigest()[:16]
        super().__init__(user_cache_path("meetsum-tui", appauthor=False) / "held-out" / key)
        self._excluded = frozenset(excluded)

    def path(self, part: str) -> Path:
        seen = SHIPPED.fitted_on(part)
        if seen.isdisjoint(self._excluded):
            return SHIPPED.path(part)
        if part not in CORPUS_PARTS:
            raise InputError(
                "the encoder has seen the train meetings of both corpora, and is too slow to refit; "
                "score the dev or test split without --fitted-on, or give --method maxent --task summary"
            )
        path = self.folder / f"{part}.npz"
        if not path.is_file():
            # A part that is fitted on one corpus only takes the same splits of the other in its place.
            splits = {entry.split for entry in catalog.entries() if entry.name in seen}
            names = seen - self._excluded or set(catalog.names(None, *splits)) - self._excluded
            fit_part(part, sorted(names or set(catalog.names("icsi", "train"))), self, path)
        return path
