"""Which corpus meetings exist, their splits, and the files that each is made of."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from meetsum_core.common.files import cache_folder

CORPORA = ("icsi", "ami")
SPLITS = ("train", "dev", "test")
# The meeting that users try first stays unseen by every shipped model, so that its scores are fair.
SHOWCASE = "Bmr013"

_GITHUB = "https://raw.githubusercontent.com"
_MEETING_URLS = (
    f"{_GITHUB}/bearblog/CoreRank/3ee827b3447212a3a84001987cd3e3a73171d793/data/meeting",
    f"{_GITHUB}/linto-project/linto-sp5/8a57538775e26bb48799a1946bbe8e7098950df2"
    "/offlineV2/abs_summ_app/meeting",
)
_QMSUM_URL = f"{_GITHUB}/Yale-LILY/QMSum/83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e/data"


@dataclass(frozen=True)
class CorpusEntry:
    name: str
    corpus: str
    split: str  # train, dev, test, or reserve and unused, which nothing is fitted or scored on

    def path(self, suffix: str = "da") -> Path:
        return data_folder() / self.corpus / f"{self.name}.{suffix}"

    @property
    def on_disk(self) -> bool:
        return self.path().is_file()


@dataclass(frozen=True)
class RemoteFile:
    path: str  # inside the data folder
    size: int
    sha256: str
    urls: tuple[str, ...]


def own_data_folder() -> Path | None:
    """The folder that MEETSUM_DATA names. Nothing is downloaded into it."""
    named = os.environ.get("MEETSUM_DATA")
    return Path(named).expanduser() if named else None


def data_folder() -> Path:
    return own_data_folder() or cache_folder() / "corpora"


@cache
def entries() -> tuple[CorpusEntry, ...]:
    return tuple(CorpusEntry(*row) for row in _rows("splits.tsv"))


def find(name: str) -> CorpusEntry | None:
    return next((entry for entry in entries() if entry.name.lower() == name.lower()), None)


def names(corpus: str | None, *splits: str) -> list[str]:
    """The meetings of some splits of one corpus, or of both."""
    return [entry.name for entry in entries() if entry.split in splits and corpus in (None, entry.corpus)]


def team(name: str) -> str:
    """ES2002a to ES2002d are one AMI team's meetings. Any other meeting stands alone."""
    return name.rstrip("abcd")


def files_of(entry: CorpusEntry) -> tuple[RemoteFile, ...]:
    qmsum = f"{_QMSUM_URL}/{'Academic' if entry.corpus == 'icsi' else 'Product'}/all/{entry.name}.json"
    files = []
    for path, size, sha256 in _rows("manifest.tsv"):
        if f"/{entry.name}." in path:
            urls = [qmsum] if path.startswith("qmsum/") else [f"{base}/{path}" for base in _MEETING_URLS]
            files.append(RemoteFile(path, int(size), sha256, tuple(urls)))
    return tuple(files)


@cache
def _rows(table: str) -> list[list[str]]:
    lines = Path(__file__).with_name(table).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]
