"""What to open and how, for the commands and the browser alike. Imports nothing heavy, and pickles."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from meetsum_core.common.speech import SpeechOptions
from meetsum_core.settings import Settings


@dataclass(frozen=True)
class OpenRequest:
    source: str
    settings: Settings = field(default_factory=Settings)
    at: float | None = None
    blank: bool = False
    line: int | None = None  # in place of `at`
    asr: Path | None = None
    nxt: Path | None = None
    models: Path | None = None
    encoding: str | None = None
    as_is: bool = False
    speech: SpeechOptions = field(default_factory=SpeechOptions)
    glossary: Path | None = None
    topics: str = "auto"
    stop_words: tuple[str, ...] = ()
    stop_word_files: tuple[Path, ...] = ()
    write: bool = False
    writer: str | None = None
    writer_model: str | None = None

    @property
    def files(self) -> list[str | Path | None]:
        """What may be read beside the source, and so is never written to."""
        return [self.asr, self.nxt, self.glossary, self.settings.scores, self.topics, *self.stop_word_files]


def inputs(names: Iterable[str | Path | None]) -> list[Path]:
    """The files behind some arguments, which no output may replace."""
    paths = [Path("/dev/stdin" if name == "-" else name) for name in names if name]
    return paths + [path.with_suffix(".da-asr") for path in paths if path.suffix == ".da"]


def split_words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()
