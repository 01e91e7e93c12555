"""Deepgram: the response for a recording, or the messages of a stream."""

from meetsum_core.ingest.formats.json_fields import Fields
from meetsum_core.ingest.formats.phrases import (
    Heard,
    Label,
    Time,
    Token,
    VendorObject,
    phrase,
    with_own_speakers,
)
from meetsum_core.ingest.segments import Segment


class _DeepgramWord(VendorObject):
    word: str = ""
    punctuated_word: str = ""
    start: Time = None
    end: Time = None
    confidence: float | None = None
    speaker: Label = None


class _DeepgramReading(VendorObject):
    transcript: str = ""
    confidence: float | None = None
    words: tuple[_DeepgramWord, ...] = ()

    def heard(self) -> Heard:
        said = [
            Token(w.punctuated_word or w.word, w.start, w.end, w.confidence, w.speaker) for w in self.words
        ]
        is_written = said and self.words[0].punctuated_word
        return Heard(None if is_written else self.transcript, self.confidence, said)


class _DeepgramResults(VendorObject):
    alternatives: tuple[_DeepgramReading, ...] = ()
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
        phrase([reading.heard() for reading in channel.alternatives], channel=at)
        for at, channel in enumerate(channels if results.is_final else (), first)
    ]
    return list(map(with_own_speakers, segments)) if max(count, len(channels)) > 1 else segments
