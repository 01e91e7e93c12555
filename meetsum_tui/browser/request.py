"""What the browser is asked to open. Imports no textual, so that the command line can build one early."""

from dataclasses import dataclass, field
from pathlib import Path

from meetsum_core.settings import Settings


@dataclass(frozen=True)
class OpenRequest:
    source: str
    settings: Settings = field(default_factory=Settings)
    at: float | None = None
    asr: Path | None = None
    nxt: Path | None = None
    topics: str = "auto"
    stop_words: tuple[str, ...] = ()
