"""AssemblyAI, which counts milliseconds."""

from meetsum_core.ingest.formats.json_fields import Fields
from meetsum_core.ingest.formats.phrases import Heard, Label, Token, VendorObject, phrase, seconds
from meetsum_core.ingest.segments import Segment


class _AssemblyPart(VendorObject):
    """The transcript, an utterance or a word."""

    text: str = ""
    start: float | None = None
    end: float | None = None
    confidence: float | None = None
    speaker: Label = None
    channel: Label = None
    words: tuple["_AssemblyPart", ...] = ()
    utterances: tuple["_AssemblyPart", ...] = ()

    @property
    def span(self) -> tuple[float | None, float | None]:
        return seconds(self.start, 0.001), seconds(self.end, 0.001)

    def segment(self) -> Segment:
        tokens = [Token(w.text, *w.span, w.confidence, w.speaker) for w in self.words]
        return phrase([Heard(self.text, self.confidence, tokens)], *self.span, self.speaker, self.channel)


def matches(node: Fields) -> bool:
    return bool(node.node.keys() & {"audio_url", "acoustic_model"} and node.objects("utterances", "words"))


def read(node: Fields) -> list[Segment]:
    whole = node.typed(_AssemblyPart)
    return [part.segment() for part in whole.utterances or [whole]]
