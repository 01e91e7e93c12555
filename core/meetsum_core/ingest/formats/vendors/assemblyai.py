"""AssemblyAI, which counts milliseconds."""

from meetsum_core.ingest.formats.json_fields import Fields
from meetsum_core.ingest.formats.phrases import (
    Heard,
    Label,
    Record,
    Token,
    phrase,
    seconds,
    typed,
    words_from,
)
from meetsum_core.ingest.segments import Segment


class _AssemblyPart(Record):
    """The transcript, an utterance or a word."""

    text: str = ""
    start: float | None = None
    end: float | None = None
    confidence: float | None = None
    speaker: Label = None
    channel: Label = None
    words: tuple["_AssemblyPart", ...] = ()

    def segment(self) -> Segment:
        words = words_from(
            (Token(w.text, w.start, w.end, w.confidence, w.speaker) for w in self.words), 0.001
        )
        span = seconds(self.start, 0.001), seconds(self.end, 0.001)
        return phrase([Heard(self.text, self.confidence, words)], *span, self.speaker, self.channel)


def matches(node: Fields) -> bool:
    return bool(node.node.keys() & {"audio_url", "acoustic_model"} and node.objects("utterances", "words"))


def read(node: Fields) -> list[Segment]:
    return [part.segment() for part in typed(node.objects("utterances") or [node.node], list[_AssemblyPart])]
