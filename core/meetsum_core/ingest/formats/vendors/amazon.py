"""Amazon Transcribe. Speakers and channels are listed apart from the words, and joined to them by time."""

from bisect import bisect_right

from meetsum_core.common.printable import one_line
from meetsum_core.ingest.formats.json_fields import Fields, Label, Time, VendorObject, seconds
from meetsum_core.ingest.formats.phrases import Heard
from meetsum_core.ingest.segments import Segment


class _AmazonPart(VendorObject):
    """A segment, a channel, a turn, an item, or an alternative of a segment or an item."""

    transcript: str | None = None
    content: str = ""
    confidence: float | None = None
    type: str = ""
    items: tuple["_AmazonPart | int", ...] = ()  # audio segments refer to theirs by number
    alternatives: tuple["_AmazonPart", ...] = ()
    start_time: Time = None
    end_time: Time = None
    speaker_label: Label = None
    channel_label: Label = None

    def token(self) -> Heard:
        best = self.alternatives[0] if self.alternatives else self
        span, is_mark = (self.start_time, self.end_time), self.type == "punctuation"
        return Heard(best.content, *span, best.confidence, self.speaker_label, is_mark=is_mark)

    def heard(self) -> Heard:
        tokens = [item.token() for item in self.items if not isinstance(item, int)]
        readings = [part.heard() for part in self.alternatives]
        text = self.transcript or ""
        span = self.start_time, self.end_time
        return Heard(text, *span, None, self.speaker_label, tokens, readings, self.channel_label)


class _AmazonResults(VendorObject):
    items: tuple[_AmazonPart, ...] = ()
    segments: tuple[_AmazonPart, ...] = ()
    channels: tuple[_AmazonPart, ...] = ()
    audio_segments: tuple[_AmazonPart, ...] = ()
    transcripts: tuple[_AmazonPart, ...] = ()
    speaker_labels: "_AmazonResults | None" = None
    channel_labels: "_AmazonResults | None" = None


def matches(node: Fields) -> bool:
    beside = node.named("transcripts", "speakerlabels", "channellabels", "segments")
    is_item = {"alternatives", "type"} <= node.first("items").node.keys()
    return is_item or (beside is not None and isinstance(node.named("items"), list))


def read(node: Fields) -> list[Segment]:
    results = node.typed(_AmazonResults)
    channels = results.channel_labels.channels if results.channel_labels else ()
    whole = [_AmazonPart(items=results.items)] if results.items else results.audio_segments
    segments = [p.heard().segment() for p in results.segments or channels or whole or results.transcripts]
    if results.segments and channels:
        spoken = [channel.heard().segment() for channel in channels]
        sides = {(word.start, word.text.strip()): side.channel for side in spoken for word in side.words}
        for segment in segments:
            found = [sides[key] for w in segment.words if (key := (w.start, w.text.strip())) in sides]
            segment.channel = max(dict.fromkeys(found), key=found.count, default=segment.channel)
    turns = results.speaker_labels.segments if results.speaker_labels else ()
    labelled = [turn for turn in turns or results.items if turn.speaker_label and turn.start_time is not None]
    changes = sorted((seconds(t.start_time) or 0.0, one_line(str(t.speaker_label))) for t in labelled)
    starts = [start for start, _ in changes[1:]]
    for segment in segments if changes else ():
        for at, word in enumerate(segment.words):
            _, label = changes[bisect_right(starts, word.start or 0)]
            segment.words[at] = word._replace(speaker=word.speaker or label)
    return segments
