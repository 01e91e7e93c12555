"""What turns sound into words, how it is chosen, and what it hands back. See docs/recordings.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:  # the command line reads SpeechOptions without numpy
    from numpy import float32
    from numpy.typing import NDArray

RATE = 16_000  # samples a second
DEFAULT_MODEL = "base"
Samples: TypeAlias = "NDArray[float32]"


class Rival(NamedTuple):
    """What may have been said in place of a word and the `span - 1` after it."""

    text: str
    span: int
    odds: float  # against the best reading, at most 1


class HeardWord(NamedTuple):
    text: str  # with its punctuation
    start: float  # seconds
    end: float
    confidence: float
    rivals: tuple[Rival, ...] = ()


class Recognizer(Protocol):
    def recognize(self, clips: Sequence[Samples]) -> list[list[HeardWord]]:
        """The words of each clip, timed from its start. Several threads call this at once.

        A clip is at most 30 seconds of mono speech at 16 kHz, between -1 and 1.
        """


@dataclass(frozen=True)
class SpeechOptions:
    """What is left at None stays as it was when the recording was last transcribed."""

    model: str | None = None  # a Whisper size, a name on the model hub, or a folder
    language: str | None = None  # a code such as "de"; by default it is detected
    speakers: int | None = None  # by default the voices are counted
    hints: tuple[str, ...] = ()  # names that may be said
    recognizer: str | Recognizer = "whisper"
