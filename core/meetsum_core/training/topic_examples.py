"""The labelled meetings that the topic model learns from, as they are and as synthetic captions."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Ints
from meetsum_core.corpus import catalog, nxt
from meetsum_core.corpus.captioned import as_captions
from meetsum_core.meeting import Meeting
from meetsum_core.models import Models
from meetsum_core.sources import open_source
from meetsum_core.topics.features import Gaps

FOLDS = 3


@dataclass(frozen=True)
class Example:
    gaps: Gaps
    firsts: list[int]
    offset: Ints  # of each gap, in words after the nearest boundary
    fine_offset: Ints  # the same, with the boundaries of subtopics
    fold: int


def examples(names: Sequence[str], models: Models, nxt_path: Path) -> list[Example]:
    """Each meeting as it is and as captions, some without speakers, times or English."""
    teams = sorted({name.rstrip("abcd") for name in names})
    found: list[Example] = []
    for number, name in enumerate(names):
        meeting = open_source(name, nxt=None if catalog.find(name) else nxt_path, models=models).meeting
        chapters = nxt.galley_chapters(nxt_path, meeting) or nxt.annotated_chapters(nxt_path, meeting)
        if len(chapters) < 2:
            continue
        fold = teams.index(name.rstrip("abcd")) % FOLDS
        firsts = [chapter.first for chapter in chapters]
        fine = sorted({*firsts, *(c.first for c in nxt.annotated_chapters(nxt_path, meeting, levels=2))})
        found.append(_example(_gaps(meeting, models, True), firsts, fine, fold))

        captions, origins = as_captions(meeting, speakers=number % 2 == 0, times=number % 4 < 2)
        firsts, fine = _moved(firsts, origins), _moved(fine, origins)
        found.append(_example(_gaps(captions, models, number % 7 != 0), firsts, fine, fold))
    return found


def _gaps(meeting: Meeting, models: Models, is_english: bool) -> Gaps:
    return Gaps(Analysis(meeting, models=models).document(), models, is_english)


def _example(gaps: Gaps, firsts: list[int], fine: list[int], fold: int) -> Example:
    return Example(gaps, firsts, _offsets(gaps, firsts), _offsets(gaps, fine), fold)


def _moved(firsts: Iterable[int], origins: Sequence[tuple[int, ...]]) -> list[int]:
    places = (bisect_left(origins, first, key=lambda origin: origin[0]) for first in firsts)
    return sorted({min(place, len(origins) - 1) for place in places})


def _offsets(gaps: Gaps, firsts: list[int]) -> Ints:
    distances = gaps.place[:, None] - gaps.place[firsts[1:]]
    nearest: Ints = distances[np.arange(len(distances)), abs(distances).argmin(axis=1)]
    return nearest
