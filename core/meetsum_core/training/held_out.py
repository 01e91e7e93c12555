"""Models that have not seen the meetings they are scored on."""

from collections.abc import Collection
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from meetsum_core.corpus import catalog
from meetsum_core.models import SHIPPED, Models
from meetsum_core.training import NXT_PARTS, fit_part

_FOLDS = 3


def models_for(name: str, nxt: Path | None = None) -> Models:
    """Train-only models for a dev meeting, out-of-fold ones for a train meeting, else the shipped ones."""
    entry = catalog.find(name)
    if entry is None and nxt and name in _outside_catalog():
        return models_without(_outside_catalog(), nxt)
    if entry is None or entry.split not in ("train", "dev") or entry.name == catalog.SHOWCASE:
        return SHIPPED
    if entry.split == "dev":
        return models_without(frozenset(catalog.names(None, "dev")), nxt)
    return models_without(
        frozenset(n for n in catalog.names(None, "train") if fold_of(n) == fold_of(name)), nxt
    )


def models_from(corpus: str, nxt: Path | None = None) -> Models:
    """Models fitted on one corpus alone, to be scored on the other."""
    others = {name for name in _outside_catalog() if name.startswith("B") != (corpus == "icsi")}
    return models_without(frozenset(e.name for e in catalog.entries() if e.corpus != corpus) | others, nxt)


def fold_of(name: str, folds: int = _FOLDS) -> int:
    """The meetings of one AMI team, such as ES2002a to ES2002d, share a fold."""
    return _teams().index(name.rstrip("abcd")) % folds


@cache
def models_without(excluded: frozenset[str], nxt: Path | None = None) -> Models:
    """Without `nxt`, the NXT_PARTS stay as shipped: they can be neither refitted nor scored."""
    return _Refitted(excluded, nxt)


@cache
def _outside_catalog() -> frozenset[str]:
    """The meetings that shipped parts know from the NXT files alone. ICSI's names begin with B."""
    return frozenset(name for part in NXT_PARTS for name in SHIPPED.fitted_on(part) if not catalog.find(name))


@cache
def _teams() -> list[str]:
    return sorted({name.rstrip("abcd") for name in catalog.names(None, "train", "dev")})


@cache
def _shipped_digest() -> bytes:
    return sha256(b"".join(path.read_bytes() for path in sorted(SHIPPED.folder.glob("*.npz")))).digest()


class _Refitted(Models):
    """Refits a part when it is first needed, if the shipped one has seen an excluded meeting."""

    def __init__(self, excluded: Collection[str], nxt: Path | None) -> None:
        key = sha256(_shipped_digest() + " ".join(sorted(excluded)).encode()).hexdigest()[:16]
        super().__init__(user_cache_path("meetsum-tui", appauthor=False) / "held-out" / key)
        self._excluded, self._nxt = frozenset(excluded), nxt

    def path(self, part: str) -> Path:
        seen = SHIPPED.fitted_on(part)
        if seen.isdisjoint(self._excluded) or (part in NXT_PARTS and not self._nxt):
            return SHIPPED.path(part)
        path = self.folder / f"{part}.npz"
        if not path.is_file():
            # A part that is fitted on one corpus only takes the same splits of the other in its place.
            splits = {entry.split for entry in catalog.entries() if entry.name in seen}
            names = seen - self._excluded or set(catalog.names(None, *splits)) - self._excluded
            fit_part(part, sorted(names or set(catalog.names("icsi", "train"))), self, path, self._nxt)
        return path
