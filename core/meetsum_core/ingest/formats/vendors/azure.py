"""Azure Speech: batch and fast transcriptions, and real-time results."""

from meetsum_core.ingest.formats.json_fields import Fields, Label, Time, VendorObject, seconds
from meetsum_core.ingest.formats.phrases import Heard
from meetsum_core.ingest.segments import Segment

_TICK = 1e-7


class _AzurePart(VendorObject):
    """A phrase, one of its readings, or a word."""

    display: str | None = None
    display_text: str | None = None
    text: str | None = None
    word: str | None = None
    lexical: str | None = None
    confidence: float | None = None
    offset: Time = None  # ticks, or an ISO 8601 duration
    duration: Time = None
    offset_in_ticks: float | None = None
    duration_in_ticks: float | None = None
    offset_milliseconds: float | None = None
    duration_milliseconds: float | None = None
    speaker: Label = None
    speaker_id: Label = None
    channel: Label = None
    n_best: tuple["_AzurePart", ...] = ()
    display_words: tuple["_AzurePart", ...] = ()
    words: tuple["_AzurePart", ...] = ()

    def heard(self) -> Heard:
        text = self.display or self.display_text or self.text or self.word or self.lexical or ""
        start = _time(self.offset_milliseconds, self.offset_in_ticks, self.offset)
        length = _time(self.duration_milliseconds, self.duration_in_ticks, self.duration)
        end = None if start is None or length is None else start + length
        speaker = self.speaker_id or self.speaker
        tokens = [word.heard() for word in self.display_words or self.words]
        readings = [reading.heard() for reading in self.n_best]
        return Heard(text, start, end, self.confidence, speaker, tokens, readings, self.channel)


def _time(milliseconds: float | None, ticks: float | None, given: Time) -> float | None:
    ticks = ticks if milliseconds is None else milliseconds * 10_000
    return seconds(given if ticks is None else ticks, _TICK)


def matches(node: Fields) -> bool:
    is_fast = "offsetMilliseconds" in node.first("phrases").node
    is_live = None not in (node.named("nbest", "displaytext"), node.named("offset", "offsetinticks"))
    return is_fast or is_live or node.named("recognizedphrases", "recognitionstatus") is not None


def read(node: Fields) -> list[Segment]:
    parts = node.typed(list[_AzurePart], "recognizedphrases", "phrases") or [node.typed(_AzurePart)]
    return [part.heard().segment() for part in parts]
