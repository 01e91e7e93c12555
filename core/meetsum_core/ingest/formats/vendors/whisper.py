"""Whisper and its kin: WhisperX, faster-whisper, whisper-timestamped, OpenAI's API and whisper.cpp."""

import math

from meetsum_core.ingest.formats.json_fields import Fields, Label, Time, VendorObject, seconds
from meetsum_core.ingest.formats.phrases import Heard
from meetsum_core.ingest.segments import Segment

_OWN_KEYS = frozenset("avg_logprob no_speech_prob offsets timestamps".split())


class _WhisperPart(VendorObject):
    """A segment, a word or a token."""

    text: str | None = None
    word: str = ""
    start: Time = None
    end: Time = None
    offsets: dict[str, float] | None = None  # whisper.cpp's, in milliseconds
    timestamps: dict[str, str] | None = None
    speaker: Label = None
    confidence: float | None = None
    probability: float | None = None
    score: float | None = None
    p: float | None = None
    avg_logprob: float | None = None
    no_speech_prob: float = 0
    words: tuple["_WhisperPart", ...] = ()
    tokens: tuple["_WhisperPart | int", ...] = ()

    @property
    def span(self) -> tuple[float | None, float | None]:
        if given := self.offsets or self.timestamps:
            return seconds(given.get("from"), 0.001), seconds(given.get("to"), 0.001)
        return seconds(self.start), seconds(self.end)

    @property
    def chance(self) -> float | None:
        mean = None if self.avg_logprob is None else math.exp(min(self.avg_logprob, 0))
        known = (self.confidence, self.probability, self.score, self.p)
        return next((chance for chance in known if chance is not None), mean)

    def segment(self) -> Segment:
        parts = [t for t in self.tokens if not isinstance(t, int) and (t.text or "")[:2] != "[_"]
        tokens = [Heard(w.word or w.text or "", *w.span, w.chance, w.speaker) for w in self.words or parts]
        (start, end), log = self.span, self.avg_logprob or 0
        segment = Heard(self.text or "", start, end, self.chance, self.speaker, tokens).segment()
        # Whisper's own rule, and a wider one where it is surer of the silence.
        is_sparse = (end or 0) - (start or 0) > 2 + len(self.text or "") / 4  # a quarter of the pace of talk
        bar = 0.6 if log < -1 else 0.8 if log < -0.7 or is_sparse else 1
        segment.over_silence = self.no_speech_prob > bar
        return segment


def matches(node: Fields) -> bool:
    first = node.first("segments", "transcription")
    is_spaced = {"start", "end"} <= first.node.keys() and str(first.get("text"))[:1] == " "
    is_like = is_spaced or first.node.keys() & _OWN_KEYS or node.objects("wordsegments")
    speaker = first.get("speaker")  # which another maker may keep under another key
    return bool(is_like) and speaker == first.node.get("speaker") and type(speaker) is not dict


def read(node: Fields) -> list[Segment]:
    parts = node.typed(list[_WhisperPart], "segments", "transcription")
    segments = [part.segment() for part in parts]
    if 2 * sum((part.text or "")[:1] == " " for part in parts) >= len(parts):
        # A new word starts with a space, so a segment without one goes on with the word before it.
        for before, part, segment in zip(parts, parts[1:], segments[1:], strict=False):
            segment.joins_word = (part.text or " ")[0] != " " and (before.text or " ")[-1] != " "
    return segments
