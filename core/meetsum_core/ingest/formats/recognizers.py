"""Finds the phrases in a recognizer's JSON: by its vendor's adapter, or else by the names of its keys."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.assembly import assemble, by_time
from meetsum_core.ingest.formats.columns import in_milliseconds
from meetsum_core.ingest.formats.json_fields import READINGS, WORDS, Fields, read_phrase
from meetsum_core.ingest.formats.vendors import (
    amazon,
    assemblyai,
    azure,
    deepgram,
    google,
    monologues,
    whisper,
    youtube,
)
from meetsum_core.ingest.segments import Segment
from meetsum_core.meeting import Meeting

VENDORS = (amazon, assemblyai, azure, deepgram, google, monologues, whisper, youtube)
# Where other programs keep their phrases, the fullest first.
_PHRASE_LISTS = """phrases monologues segments utterances transcription speakers chunks channels
    results meetingtranscripts sentences transcript transcripts entries turns""".split()
_WRAPPERS = ("response", "results", "result", "output", "data", "transcript", "transcription", "inlineresult")


def read(documents: Sequence[Any], name: str) -> Meeting:
    nodes = [node for document in documents for node in (document if type(document) is list else [document])]
    limits.check(len(nodes), limits.MAX_WORDS, "entries")
    found = [_phrases(Fields(node)) if type(node) is dict else None for node in nodes]
    recognized = True
    if any(phrases is not None for phrases in found):
        segments = [
            segment
            for node, some in zip(nodes, found, strict=True)
            for segment in some or (_read_list([node]) if some is None and _are_phrases([node]) else ())
        ]
    elif nodes and not _are_phrases(nodes):
        raise _unknown_shape(nodes[0])
    elif whisper.matches(framed := Fields({"segments": nodes})):  # saved without their frame
        segments = whisper.read(framed)
    else:
        if len(nodes) == 1:
            nodes[0].pop("name", None)  # the job's, not a speaker's
        segments = _read_list(nodes)
        recognized = (
            any(s.score is not None or any(w.score is not None for w in s.words) for s in segments)
            or any(Fields(node).objects("result", *READINGS) for node in nodes[:50])
            or (len(documents) == len(nodes) and not any(w.speaker for s in segments for w in s.words))
        )
    spans = [
        (s.words[0].start, s.words[-1].end, sum(len(w.text) for w in s.words)) for s in segments if s.words
    ]
    for segment in segments if in_milliseconds(spans) else ():
        segment.words = [
            w._replace(start=w.start and w.start / 1000, end=w.end and w.end / 1000) for w in segment.words
        ]
    if any(segment.recording for segment in segments):
        segments = by_time(segments)
    return assemble(segments, name, recognized=recognized)


def _phrases(fields: Fields, depth: int = 0) -> list[Segment] | None:
    """None for an object that holds no list of phrases, and so may be one itself."""
    for vendor in VENDORS:
        if vendor.matches(fields):
            return list(vendor.read(fields))
    for key in _PHRASE_LISTS:
        if (nodes := fields.objects(key)) and _are_phrases(nodes):
            return _read_list(nodes)
    for value in map(fields.named, _WRAPPERS) if depth < 5 else ():
        if type(value) is dict and (found := _phrases(Fields(value), depth + 1)) is not None:
            return found
    files = {key: value for key, value in fields.node.items() if "://" in key and type(value) is dict}
    if 0 < depth < 5 and files:  # Google's batch results
        return [
            replace(segment, recording=one_line(key))
            for key, value in files.items()
            for segment in _phrases(Fields(value), depth + 1) or ()
        ]
    is_empty = any(fields.named(key) == [] for key in _PHRASE_LISTS)
    return [] if is_empty and not _are_phrases([fields.node]) else None


def _are_phrases(nodes: Sequence[Any]) -> bool:
    return any(_is_phrase(node, alone=len(nodes) == 1) for node in nodes[:200])


def _is_phrase(node: Any, *, alone: bool) -> bool:
    if type(node) is not dict:
        return False
    fields = Fields(node)
    lists = fields.objects(*READINGS, *WORDS)
    if (lists and Fields(lists[0]).get("text") is not None) or isinstance(
        fields.named("text", "transcript"), str
    ):
        return True
    if lists and Fields(lists[0]).objects(*WORDS):
        return True
    has_context = fields.get("start") is not None or (not alone and fields.get("speaker") is not None)
    return isinstance(fields.get("text"), str) and has_context


def _read_list(nodes: Sequence[Any]) -> list[Segment]:
    if nodes and type(nodes[0]) is dict and ("word" in nodes[0] or nodes[0].get("type") == "word"):
        nodes = [{"words": list(nodes)}]
    segments = []
    for number, node in enumerate(nodes, 1):
        try:
            fields = Fields(node)
            if fields.named("isfinal") is not False:
                segments.append(read_phrase(fields))
        except InputError as error:
            raise InputError(f"is damaged: phrase {number} {error}. Export the file again.") from None
    return segments


def _unknown_shape(node: object) -> InputError:
    fields = Fields(node if type(node) is dict else {})
    if fields.named("error", "errmsg", "failurereason") or fields.named("status") in (
        "queued",
        "processing",
        "error",
    ):
        return InputError(
            "is a recognizer's report of a failed or unfinished job. Download the finished transcript."
        )
    return InputError(
        "is JSON of an unknown shape: it has no list of segments with text. "
        "Give a recognizer's own output, or export the transcript as .vtt, .srt or .txt."
    )
