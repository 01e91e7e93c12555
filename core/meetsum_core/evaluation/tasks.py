"""What `evaluate` measures on one meeting. Each task gives nothing for a meeting that lacks its labels."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from meetsum_core.evaluation.cases import Case
from meetsum_core.settings import FROM_SCORES, LEVELS, MMR_METHODS, Settings

LENGTH = "Length, %"


@dataclass(frozen=True, kw_only=True)
class Request:
    """What to score. A path is a file, or a folder with one for each meeting."""

    settings: Settings = field(default_factory=Settings)  # of our system; the baselines share its input
    summaries: Path | None = None  # someone's own, to score in place of our system
    keywords: Path | None = None  # these two are scored beside ours
    topics: Path | None = None
    against: Settings | Path | None = None  # a second system, for a paired test
    references: tuple[Path, ...] = ()  # in place of the meeting's own
    keyword_references: tuple[Path, ...] = ()
    topic_references: tuple[Path, ...] = ()
    cuts_files: bool = False  # the size was asked for, and so binds a longer file too
    stemmed: bool = False
    mapped: bool = False  # ROUGE reads the human words of the chosen lines
    with_encoder: bool = True

    @property
    def systems(self) -> list[Settings | Path]:
        return [self.summaries or self.settings, *([self.against] if self.against else [])]

    @property
    def ours(self) -> list[Settings]:
        return [system for system in self.systems if isinstance(system, Settings)]

    def without_encoder(self) -> "Request":
        """With the papers' methods in place of those that read the encoder."""

        def paper(ours: Settings) -> Settings:
            return replace(ours, method="maxent" if ours.method == "best" else ours.method, keywords="tfidf")

        against = paper(self.against) if isinstance(self.against, Settings) else self.against
        return replace(self, settings=paper(self.settings), against=against, with_encoder=False)


def method_name(system: Settings | Path) -> str:
    """Names the settings that differ from the defaults and have an effect."""
    if isinstance(system, Path):
        return str(system)
    name = str(system.scores) if system.method == FROM_SCORES else system.method
    if system.method in MMR_METHODS:
        name += "" if system.relevance_weight is None else f" lambda={system.relevance_weight}"
        name += idf_name(system)
    elif system.method != FROM_SCORES and system.norm != LEVELS:
        name += f" norm={','.join(system.norm)}"
    return name + input_name(system)


def idf_name(settings: Settings) -> str:
    return "" if settings.idf == Settings.idf else f" idf={settings.idf}"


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
    own: Callable[[Request], Path | None] = lambda request: None  # the user's output, where it is no summary
    references: Callable[[Request], tuple[Path, ...]] = lambda request: ()

    def rows(self, systems: Iterable[Settings]) -> dict[str, Settings]:
        return {self.row_of(settings): settings for settings in systems}

    def compared(self, request: Request) -> list[str]:
        """The rows of the systems. The first is tested against the second."""
        systems = filter(None, [self.own(request), *request.systems])
        return list(dict.fromkeys(self.row_of(s) if isinstance(s, Settings) else str(s) for s in systems))
