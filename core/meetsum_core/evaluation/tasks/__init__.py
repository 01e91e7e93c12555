"""What `evaluate` measures on one meeting. Each task gives nothing for a meeting that lacks its labels."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from meetsum_core.evaluation.cases import Case
from meetsum_core.settings import LEVELS, NORMALIZED_METHODS, Settings


@dataclass(frozen=True)
class Request:
    """What to score."""

    settings: Settings = field(
        default_factory=Settings
    )  # of our system; the baselines share its size and input
    summaries: Path | None = None  # a file or folder of someone's own, to score in place of our system
    against: Settings | Path | None = None  # a second system, for a paired test
    references: tuple[Path, ...] = ()  # in place of the meeting's own
    keyword_references: tuple[Path, ...] = ()

    @property
    def systems(self) -> list[Settings | Path]:
        return [self.summaries or self.settings, *([self.against] if self.against else [])]

    @property
    def ours(self) -> list[Settings]:
        return [system for system in self.systems if isinstance(system, Settings)]


def method_name(system: Settings | Path) -> str:
    """Names the settings that differ from the defaults and have an effect."""
    if isinstance(system, Path):
        return str(system)
    is_normalized = system.method in NORMALIZED_METHODS and system.norm != LEVELS
    name = Path(system.scores).name if system.scores else system.method
    return name + f" norm={','.join(system.norm)}" * is_normalized + input_name(system)


def input_name(settings: Settings) -> str:
    return f" asr nbest={settings.nbest}" if settings.transcript == "asr" else ""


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
    row_of: Callable[[Settings], str] = method_name  # two systems of one name do the task alike

    def rows(self, systems: Iterable[Settings]) -> dict[str, Settings]:
        return {self.row_of(settings): settings for settings in systems}
