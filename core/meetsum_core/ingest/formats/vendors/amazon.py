"""Amazon Transcribe. Speakers and channels are listed apart from the words, and joined to them by time."""

from bisect import bisect_right

from meetsum_core.common.printable import one_line
from meetsum_core.ingest.formats.json_fields import Fields
from meetsum_core.ingest.formats.phrases import Heard, Label, Time, Token, VendorObject, phrase, seconds
from meetsum_core.ingest.segments import Segment


class _Spelling(VendorObject):
    content: str = ""
    confidence: float | None = None


class _AmazonItem(_Spelling):
    alternatives: tuple[_Spelling, ...] = ()
    type: str = ""
    start_time: Time = None
    end_time: Time = None
    speaker_label: Label = None

    def token(self) -> Token:
        best = self.alternatives[0] if self.alternatives else self
        span, is_mark = (self.start_time, self.end_time), self.type == "punctuation"
        return Token(best.content, *span, best.confidence, self.speaker_label, is_mark)


class _AmazonPart(VendorObject):
    """A segment, one of its alternatives, a channel or a turn."""

    transcript: str | None = None
    items: tuple[_AmazonItem | int, ...] = ()  # audio segments refer to theirs by number
    alternatives: tuple["_AmazonPart", ...] = ()
    start_time: Time = None
    end_time: Time = None
    speaker_label: Label = None
    channel_label: Label = None

    def heard(self) -> Heard:
        return Heard(self.transcript, None, [i.token() for i in self.items if not isinstance(i, int)])

    def segment(self) -> Segment:
        readings = [part.heard() for part in self.alternatives or [self]]
        return phrase(readings, self.start_time, self.end_time, self.speaker_label, self.channel_label)


class _AmazonResults(VendorObject):
    items: tuple[_AmazonItem, ...] = ()
    segments: tuple[_AmazonPart, ...] = ()
    channels: tuple[_AmazonPart, ...] = ()
    audio_segments: tuple[_AmazonPart, ...] = ()
    transcripts: tuple[_AmazonPart, ...] = ()
    speaker_labels: "_AmazonResults | None" = None
    channel_labels: "_AmazonResults | None" = None


def matches(node: Fields) -> bool:
    beside = node.named("transcripts", "speakerlabels", "channellabels", "segments")
    is_item = any("alternatives" in item and "type" in item for item in node.objects("items")[:1])
    return is_item or (beside is not None and isinstance(node.named("items"), list))


def read(node: Fields) -> list[Segment]:
    results = node.typed(_AmazonResults)
    channels = results.channel_labels.channels if results.channel_labels else ()
    whole = [_AmazonPart(items=results.items)] if results.items else results.audio_segments
    segments = [part.segment() for part in results.segments or channels or whole or results.transcripts]
    if results.segments and channels:
        spoken = map(_AmazonPart.segment, channels)
        sides = {(word.start, word.text.strip()): side.channel for side in spoken for word in side.words}
        for segment in segments:
            found = [sides[key] for w in segment.words if (key := (w.start, w.text.strip())) in sides]
            segment.channel = max(dict.fromkeys(found), key=found.count, default=segment.channel)
    turns = results.speaker_labels.segments if results.speaker_labels else ()
    labelled = [turn for turn in turns or results.items if turn.speaker_label and turn.start_time is not None]
    changes = sorted(
        (seconds(turn.start_time) or 0.0, one_line(str(turn.speaker_label))) for turn in labelled
    )
    starts = [start for start, _ in changes[1:]]
    for segment in segments if changes else ():
        for at, word in enumerate(segment.words):
            _, label = changes[bisect_right(starts, word.start or 0)]
            segment.words[at] = word._replace(speaker=word.speaker or label)
    return segments
