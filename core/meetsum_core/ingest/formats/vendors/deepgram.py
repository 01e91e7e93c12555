"""Deepgram: the response for a recording, or the messages of a stream."""

from meetsum_core.ingest.formats.json_fields import Fields, Label, Time, VendorObject
from meetsum_core.ingest.formats.phrases import Heard, add_channels_to_names
from meetsum_core.ingest.segments import Segment


class _DeepgramPart(VendorObject):
    """A reading or a word."""

    transcript: str = ""
    word: str = ""
    punctuated_word: str = ""
    start: Time = None
    end: Time = None
    confidence: float | None = None
    speaker: Label = None
    words: tuple["_DeepgramPart", ...] = ()

    def token(self) -> Heard:
        return Heard(self.punctuated_word or self.word, self.start, self.end, self.confidence, self.speaker)

    def reading(self) -> Heard:
        text = "" if self.words and self.words[0].punctuated_word else self.transcript
        return Heard(text, score=self.confidence, tokens=[word.token() for word in self.words])


class _DeepgramResults(VendorObject):
    alternatives: tuple[_DeepgramPart, ...] = ()
    channels: tuple["_DeepgramResults", ...] = ()
    channel: "_DeepgramResults | None" = None
    channel_index: tuple[int, int] = (0, 1)  # this one, and how many there are
    is_final: bool = True


def matches(node: Fields) -> bool:
    channels = [*node.objects("channels")[:1], node.named("channel")]
    return any(type(channel) is dict and "alternatives" in channel for channel in channels)


def read(node: Fields) -> list[Segment]:
    results = node.typed(_DeepgramResults)
    first, count = results.channel_index
    channels = [results.channel] if results.channel else results.channels
    segments = [
        Heard(readings=[part.reading() for part in channel.alternatives], channel=at).segment()
        for at, channel in enumerate(channels if results.is_final else (), first)
    ]
    if max(count, len(channels)) > 1:
        add_channels_to_names(segments)
    return segments
