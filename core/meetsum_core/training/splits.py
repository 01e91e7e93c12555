"""Which meetings the encoder learns from, and which are kept from it to fit and check what reads it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from meetsum_core.corpus.labelled_folder import LabelledFile

_HELD_OUT = 0.2  # of the labelled meetings


def team_of(file: LabelledFile) -> str:
    """A series of meetings shares its name up to the first digit."""
    return re.split(r"\d", file.name)[0]


def held_out_teams(files: Sequence[LabelledFile]) -> set[str]:
    """Whole teams from each folder, to stand for people whom the encoder has never heard."""
    folders: defaultdict[Path, Counter[str]] = defaultdict(Counter)
    for file in files:
        if file.split != "test" and file.labels_path.is_file():
            folders[file.transcript.parent][team_of(file)] += 1
    teams: set[str] = set()
    for sizes in folders.values():
        room = _HELD_OUT * sizes.total()
        for team in sorted(sizes, key=lambda team: crc32(team.encode())):
            if sizes[team] <= room:
                teams.add(team)
                room -= sizes[team]
    return teams
