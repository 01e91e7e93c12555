"""Rev.ai's monologues, and those that Vosk's own command writes after their model."""

from meetsum_core.ingest.formats.json_fields import Fields, Label, Time, VendorObject
from meetsum_core.ingest.formats.phrases import Heard
from meetsum_core.ingest.segments import Segment


class _Element(VendorObject):
    type: str = ""
    value: str = ""
    text: str = ""
    ts: Time = None
    end_ts: Time = None
    start: Time = None
    end: Time = None
    confidence: float | None = None

    def token(self) -> Heard:
        span = (self.start, self.end) if self.ts is None else (self.ts, self.end_ts)
        is_mark = self.type.lower().startswith("punct")
        return Heard(self.value or self.text, *span, self.confidence, is_mark=is_mark)


class _Voice(VendorObject):
    id: Label = None
    name: str = ""
    display_name: str = ""


class _Monologue(VendorObject):
    speaker: _Voice | Label = None
    speaker_name: str = ""
    speaker_info: _Voice | None = None
    elements: tuple[_Element, ...] = ()
    terms: tuple[_Element, ...] = ()

    def segment(self) -> Segment:
        who = (self.speaker.name or self.speaker.id) if isinstance(self.speaker, _Voice) else self.speaker
        who = (self.speaker_info and self.speaker_info.display_name) or self.speaker_name or who
        tokens = [element.token() for element in self.elements or self.terms]
        return Heard(speaker=None if who == "unknown" else who, tokens=tokens).segment()


def matches(node: Fields) -> bool:
    return bool(node.first("monologues").node.keys() & {"elements", "terms"})


def read(node: Fields) -> list[Segment]:
    return [monologue.segment() for monologue in node.typed(list[_Monologue], "monologues")]
