"""Azure Speech: batch and fast transcriptions, and real-time results."""

from meetsum_core.ingest.formats.json_fields import Fields
from meetsum_core.ingest.formats.phrases import Heard, Label, Time, Token, VendorObject, phrase, seconds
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

    @property
    def said(self) -> str:
        return self.display or self.display_text or self.text or self.word or self.lexical or ""

    @property
    def span(self) -> tuple[float | None, float | None]:
        start = _time(self.offset_milliseconds, self.offset_in_ticks, self.offset)
        length = _time(self.duration_milliseconds, self.duration_in_ticks, self.duration)
        return start, None if start is None or length is None else start + length

    def heard(self) -> Heard:
        tokens = (Token(word.said, *word.span, word.confidence) for word in self.display_words or self.words)
        return Heard(self.said, self.confidence, tokens)

    def segment(self) -> Segment:
        readings = [part.heard() for part in self.n_best or [self]]
        return phrase(readings, *self.span, self.speaker_id or self.speaker, self.channel)


def _time(milliseconds: float | None, ticks: float | None, given: Time) -> float | None:
    ticks = ticks if milliseconds is None else milliseconds * 10_000
    return seconds(given if ticks is None else ticks, _TICK)


def matches(node: Fields) -> bool:
    is_fast = any("offsetMilliseconds" in found for found in node.objects("phrases")[:1])
    is_live = None not in (node.named("nbest", "displaytext"), node.named("offset", "offsetinticks"))
    return is_fast or is_live or node.named("recognizedphrases", "recognitionstatus") is not None


def read(node: Fields) -> list[Segment]:
    parts = node.typed(list[_AzurePart], "recognizedphrases", "phrases") or [node.typed(_AzurePart)]
    return [part.segment() for part in parts]
