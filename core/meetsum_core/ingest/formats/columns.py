"""The usual names of a transcript's fields, in tables and in JSON alike."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from meetsum_core.common.clock import parse_time
from meetsum_core.ingest.formats import names

# Without case, spaces or a unit; the likeliest first.
FIELDS = {
    "text": """punctuatedword display displaytext text transcript transcription utterance utterancetext
        sentence spokentext content speech dialogue dialog words word message caption subtitle said quote
        statement line value body lexical texte texto""",
    "speaker": """speakername speakerdisplayname speaker speakerlabel speakerid speakertag spk spkr
        participant participantname name who person talker author user username character participantrole
        role sprecher locuteur orador hablante""",
    "start": """start starttime starttimestamp starttimecode begin beginn begintime startoffset
        beginoffset onset from ts timestamp time timecode offset minute tstart startat in zeit""",
    "end": """end endtime endtimestamp endtimecode endts endoffset stop stoptime finish to tend endat out
        ende fin""",
    "duration": "duration dur",
    "id": "id utteranceid uttid daid segmentid",
    "recording": "recording recordingid sessionid session meetingid meeting",
    "confidence": "confidence conf probability",
}
_RANKS = {name: (field, rank) for field, known in FIELDS.items() for rank, name in enumerate(known.split())}
_UNITS = {"milliseconds|millis|msec|ms": 0.001, "seconds|secs|sec|s": 1.0, "minutes|mins|min": 60.0}
_SLOWEST_SPEECH = 12  # seconds a character; people take a fifteenth of a second


def find_columns(header: Sequence[str]) -> dict[str, int]:
    """The position of each field that the header names."""
    ranked = sorted((found[1], at, found[0]) for at, title in enumerate(header) if (found := _field(title)))
    return {field: at for _, at, field in reversed(ranked)}


def guess_columns(rows: Sequence[Sequence[str]]) -> dict[str, int]:
    """For a table without a header: one or two times, perhaps a speaker, and the speech last."""
    rows = [row for row in rows if any(row)]
    if not rows or not 3 <= len(rows[0]) <= 4 or any(len(row) < len(rows[0]) for row in rows):
        return {}
    *leading, speech = zip(*rows, strict=False)
    times = [at for at, cells in enumerate(leading) if all(map(_is_time, cells))]
    others = [at for at in range(len(leading)) if at not in times]
    if len(times) not in (1, 2) or len(others) > 1 or not re.search(r"[^\W\d]", "".join(speech)):
        return {}
    if any(":" in cell or not names.could_be_name(cell) for at in others for cell in leading[at] if cell):
        return {}
    columns = dict(zip(("start", "end"), times, strict=False)) | dict(zip(("speaker",), others, strict=False))
    return columns | {"text": len(leading)}


def _is_time(cell: str) -> bool:
    return bool(re.search(r"\d", cell)) and parse_time(cell) is not None


@lru_cache(maxsize=256)
def unit_of(title: str) -> float | None:
    """In seconds, where a time's title names its unit: start_ms, Start (s), startMs."""
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", title[:60]).lower())
    return next((unit for known, unit in _UNITS.items() if words[1:] and words[-1] in known.split("|")), None)


def in_milliseconds(spans: Sequence[tuple[float | None, float | None, int]]) -> bool:
    """Whisper's TSV and AssemblyAI count milliseconds and do not say so, but nobody speaks that slowly.

    A span is a start, an end and the number of characters said.
    """
    paces = [(end - start) / size for start, end, size in spans if start is not None and end and size]
    if not paces and len(spans) > 4:
        paces = [(b[0] - a[0]) / a[2] for a, b in pairwise(spans) if a[0] is not None and b[0] and a[2]]
    return bool(paces) and sorted(paces)[(len(paces) - 1) // 2] > _SLOWEST_SPEECH


def plain_name(title: str) -> str:
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\s_.*#-]", "", title[:60].lower())


@lru_cache(maxsize=1024)
def _field(title: str) -> tuple[str, int] | None:
    name = plain_name(title)
    if name not in _RANKS and unit_of(title):
        name = re.sub(f"(?:in)?(?:{'|'.join(_UNITS)})$", "", name)
    return _RANKS.get(name)
