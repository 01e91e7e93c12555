"""WebVTT: quotes become captions, and topics chapters."""

from collections.abc import Iterator
from html import escape

from meetsum_core.errors import InputError
from meetsum_core.export.outline import Outline

_Cue = tuple[float | None, float | None, str]  # start, end, text
_SECONDS_A_CHARACTER = 0.06  # how long a caption stays up where the file gives no end


def write(outline: Outline) -> str:
    cues = list(_chapters(outline) if outline.kind == "keywords" else _captions(outline))
    if cues and all(start is None for start, _, _ in cues):
        raise InputError(f"{outline.meeting} has no times, which WebVTT needs; choose another format")
    timed, start = [], 0.0
    for given, end, text in cues:
        start = start if given is None else given
        timed.append((start, end if end and end > start else start + len(text) * _SECONDS_A_CHARACTER, text))
    timed.sort(key=lambda cue: cue[0])
    blocks = [f"{_stamp(start)} --> {_stamp(end)}\n{text}" for start, end, text in timed]
    mark = [] if outline.kind == "transcript" else ["NOTE meetsum-tui"]  # so that a folder's commands skip it
    notes = (f"NOTE {_escape(note)}" for note in outline.notes)
    return "\n\n".join(["WEBVTT", *mark, *notes, *blocks]) + "\n"


def _chapters(outline: Outline) -> Iterator[_Cue]:
    for row in outline.topics:
        yield row.topic.start, row.topic.end, _escape(f"{row.topic.title}\n{', '.join(row.keywords)}".strip())


def _captions(outline: Outline) -> Iterator[_Cue]:
    cues = {quote.index: (quote, quote.marked) for section in outline.sections for quote in section.quotes}
    for listing in outline.listings:
        if listing.kind:  # an item replaces its line of the summary
            for bullet in listing.bullets:
                text = bullet.marked if bullet.is_worded else bullet.key.text
                cues[bullet.key.index] = (bullet.key, f"{listing.kind.capitalize()}: {text}")
    for _, (quote, text) in sorted(cues.items()):
        voiced = f"<v {_escape(quote.speaker)}>{_escape(text)}</v>" if quote.speaker else _escape(text)
        yield quote.start, quote.end, voiced


def _escape(text: str) -> str:
    return escape(text, quote=False)


def _stamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(max(seconds, 0) * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
