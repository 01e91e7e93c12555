"""WebVTT: quotes become captions, and topics chapters."""

from dataclasses import replace
from html import escape

from meetsum_core.errors import InputError
from meetsum_core.export.outline import Outline

_SECONDS_A_CHARACTER = 0.06  # how long a caption stays up where the file gives no end


def write(outline: Outline) -> str:
    cues = _chapters(outline) if outline.kind == "keywords" else _captions(outline)
    if cues and all(start is None for start, _, _ in cues):
        raise InputError(f"{outline.meeting} has no times, which WebVTT needs; choose another format")
    timed, start = [], 0.0
    for given, end, text in cues:
        start = start if given is None else given
        timed.append((start, end if end and end > start else start + len(text) * _SECONDS_A_CHARACTER, text))
    blocks = [
        f"{_stamp(start)} --> {_stamp(end)}\n{text}"
        for start, end, text in sorted(timed, key=lambda cue: cue[0])
    ]
    mark = [] if outline.kind == "transcript" else ["NOTE meetsum-tui"]  # so that a folder's commands skip it
    return (
        "\n\n".join(["WEBVTT", *mark, *(f"NOTE {_escape(note)}" for note in outline.notes), *blocks]) + "\n"
    )


def _chapters(outline: Outline) -> list[tuple[float | None, float | None, str]]:
    return [
        (e.topic.start, e.topic.end, _escape(f"{e.topic.title}\n{', '.join(e.keywords)}".strip()))
        for e in outline.topics
    ]


def _captions(outline: Outline) -> list[tuple[float | None, float | None, str]]:
    cues = {quote.index: (quote, "") for part in outline.sections for item in part.items for quote in item}
    for listing in outline.listings:
        if listing.kind:  # an item replaces its line of the summary
            for bullet in listing.bullets:
                quote = replace(bullet.key, text=bullet.marked) if bullet.is_worded else bullet.key
                cues[quote.index] = (quote, f"{listing.kind.capitalize()}: ")
    captions = []
    for _, (quote, label) in sorted(cues.items()):
        text = label + _escape(quote.marked)
        voiced = f"<v {_escape(quote.speaker)}>{text}</v>" if quote.speaker else text
        captions.append((quote.start, quote.end, voiced))
    return captions


def _escape(text: str) -> str:
    return escape(text, quote=False)


def _stamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(max(seconds, 0) * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
