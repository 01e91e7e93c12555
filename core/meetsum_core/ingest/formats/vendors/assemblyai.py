"""AssemblyAI, which counts milliseconds."""

from meetsum_core.ingest.formats.json_fields import Fields, Label, VendorObject, seconds
from meetsum_core.ingest.formats.phrases import Heard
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

    def heard(self) -> Heard:
        span = seconds(self.start, 0.001), seconds(self.end, 0.001)
        tokens = [word.heard() for word in self.words]
        return Heard(self.text, *span, self.confidence, self.speaker, tokens, channel=self.channel)


def matches(node: Fields) -> bool:
    return bool(node.node.keys() & {"audio_url", "acoustic_model"} and node.objects("utterances", "words"))


def read(node: Fields) -> list[Segment]:
    whole = node.typed(_AssemblyPart)
    return [part.heard().segment() for part in whole.utterances or [whole]]
