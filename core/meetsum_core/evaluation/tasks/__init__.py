"""What `evaluate` measures on one meeting. Each task gives nothing for a meeting that lacks its labels."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from meetsum_core.evaluation.cases import Case
from meetsum_core.settings import Settings


@dataclass(frozen=True)
class Request:
    """What to score. Each system is one of ours, or a file or folder of someone's summaries."""

    systems: dict[str, Settings | Path]  # by the name of its row
    settings: Settings  # the size and transcript of the baselines
    references: tuple[Path, ...] = ()  # in place of the meeting's own
    keyword_references: tuple[Path, ...] = ()

    @property
    def ours(self) -> dict[str, Settings]:
        return {row: system for row, system in self.systems.items() if isinstance(system, Settings)}


@dataclass(frozen=True, slots=True)
class Measure:
    row: str
    column: str
    value: float
    weight: int = 1  # of this meeting in the overall mean


@dataclass(frozen=True)
class Task:
    title: str
    measure: Callable[[Case, Request], Iterable[Measure]]
    needs: str  # completes "needs ...", for when no meeting has it
    note: str
    digits: int = 3
