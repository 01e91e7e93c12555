"""Which meetings the encoder learns from, and which are kept from it to fit and check what reads it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from meetsum_core.corpus import catalog
from meetsum_core.corpus.labelled_folder import LabelledFile

_HELD_OUT = 0.17  # of the labelled meetings
_GALLEY = "Bed011 Bmr009 Bmr010 Bmr011 Bmr012 Bmr014 Bmr018 Bmr024 Bmr026 Bmr027 Bro007".split()


def team_of(file: LabelledFile) -> str:
    """A series of meetings shares its name up to the first digit."""
    return re.split(r"\d", file.name)[0]


def is_real_training(file: LabelledFile) -> bool:
    return file.split not in ("test", "synthetic", "corpus") and file.labels_path.is_file()


def held_out_teams(files: Sequence[LabelledFile]) -> set[str]:
    """Whole teams from each folder, to stand for people whom the encoder has never heard."""
    folders: defaultdict[Path, Counter[str]] = defaultdict(Counter)
    for file in files:
        if is_real_training(file):
            folders[file.transcript.parent][team_of(file)] += 1
    teams: set[str] = set()
    for sizes in folders.values():
        room = _HELD_OUT * sizes.total()
        for team in sorted(sizes, key=lambda team: crc32(team.encode())):
            if sizes[team] <= room:
                teams.add(team)
                room -= sizes[team]
    return teams


def held_out_corpus_names() -> list[str]:
    """Of the train splits: every eighth AMI team, and the meetings that topics are tested on."""
    teams = sorted({catalog.team(name) for name in catalog.names("ami", "train")})[::8]
    return [name for name in catalog.names(None, "train") if name in _GALLEY or catalog.team(name) in teams]
