"""YouTube's json3 captions."""

from meetsum_core.ingest.formats.json_fields import Fields, VendorObject, seconds
from meetsum_core.ingest.segments import Segment, words_of


class _Run(VendorObject):
    utf8: str = ""


class _CaptionEvent(VendorObject):
    t_start_ms: float = 0
    d_duration_ms: float = 0
    segs: tuple[_Run, ...] = ()


def matches(node: Fields) -> bool:
    return any(type(event) is dict and "segs" in event for event in node.objects("events")[:20])


def read(node: Fields) -> list[Segment]:
    events = [e for e in node.typed(list[_CaptionEvent], "events") if any(r.utf8.strip() for r in e.segs)]
    segments = []
    for event, after in zip(events, [*events[1:], None], strict=False):
        end = event.t_start_ms + event.d_duration_ms  # a line stays up while the next is spoken
        span = seconds(event.t_start_ms, 0.001), seconds(min(end, after.t_start_ms) if after else end, 0.001)
        text = "".join(run.utf8 for run in event.segs).strip()
        words = words_of(text.replace(">>", " "), None, *span)
        segments.append(Segment(words, wrapped=True, new_turn=text.startswith(">>")))
    return segments
