"""Google Speech-to-Text, v1 and v2. It writes 0 or "" for whatever is not set."""

from itertools import islice

from meetsum_core.ingest.formats.json_fields import Fields, Label, Time, VendorObject, seconds
from meetsum_core.ingest.formats.phrases import Heard, add_channels_to_names, overlay
from meetsum_core.ingest.segments import Segment, Word


class _GoogleWord(VendorObject):
    word: str = ""
    start_time: Time = None
    end_time: Time = None
    start_offset: Time = None
    end_offset: Time = None
    confidence: float = 0
    speaker_tag: int = 0
    speaker_label: Label = None

    def token(self) -> Heard:
        start = self.start_offset if self.start_time is None else self.start_time
        speaker = self.speaker_label or self.speaker_tag or None
        return Heard(self.word, start, self.end_time or self.end_offset, self.confidence or None, speaker)


class _GoogleReading(VendorObject):
    transcript: str = ""
    confidence: float = 0
    words: tuple[_GoogleWord, ...] = ()


class _GoogleResult(VendorObject):
    alternatives: tuple[_GoogleReading, ...] = ()
    result_end_time: Time = None
    result_end_offset: Time = None
    channel_tag: int = 0
    is_final: bool = True


def matches(node: Fields) -> bool:
    results = (Fields(result) for result in node.objects("results")[:200] if type(result) is dict)
    return any(result.first("alternatives").named("transcript", "words") is not None for result in results)


def read(node: Fields) -> list[Segment]:
    segments: list[Segment] = []
    channels: dict[int, list[Segment]] = {}
    latest: dict[int, Heard] = {}
    for result in node.typed(list[_GoogleResult], "results"):
        readings = [
            Heard(r.transcript, score=r.confidence or None, tokens=[word.token() for word in r.words])
            for r in result.alternatives
        ]
        if readings and result.is_final:
            segments.append(segment := Heard(readings=readings, channel=result.channel_tag or None).segment())
            if segment.words and segment.words[-1].end is None:
                end = seconds(result.result_end_time or result.result_end_offset)
                segment.words[-1] = segment.words[-1]._replace(end=end)
            channels.setdefault(result.channel_tag, []).append(segment)
            latest[result.channel_tag] = readings[0]
    if 0 in channels and len(channels) == 2:  # the repeat may lack the tag of its only channel
        channels = {0: segments}
    for tag, some in channels.items():
        _take_speakers(some, latest[tag].token_words())
    if len(channels) > 1:
        add_channels_to_names(segments)
    return segments


def _take_speakers(segments: list[Segment], tagged: list[Word]) -> None:
    """With diarization, a channel's last result repeats every word, this time with its speaker."""
    earlier = [word for segment in segments[:-1] for word in segment.words]
    if not earlier or not any(word.speaker for word in tagged) or len(tagged) < len(earlier) / 2:
        return
    if earlier[0].speaker and (tagged[0].start, tagged[0].text) != (earlier[0].start, earlier[0].text):
        return
    rest = tagged[len(earlier) :]
    if not segments[-1].words or len(segments[-1].words) > len(rest) + len(earlier) / 2:
        segments[-1].words = rest
    words = iter(overlay([word for segment in segments for word in segment.words], tagged))
    for segment in segments:
        segment.words = list(islice(words, len(segment.words)))
