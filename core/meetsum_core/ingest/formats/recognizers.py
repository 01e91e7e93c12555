"""Finds the phrases in JSON: by its vendor's adapter, or else by the names of its keys."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.assembly import assemble, by_time
from meetsum_core.ingest.formats import own_json
from meetsum_core.ingest.formats.columns import in_milliseconds
from meetsum_core.ingest.formats.json_fields import Fields
from meetsum_core.ingest.formats.phrases import Heard
from meetsum_core.ingest.formats.vendors import VENDORS, whisper
from meetsum_core.ingest.segments import Segment, damaged
from meetsum_core.meeting import MAX_DEPTH, Meeting

_BEFORE_VALUE = re.compile(r"(?:[\s,]+|(?://|#|LOG \().*)*+(?!\Z)")  # comments, and the log that Vosk prints
_OPENING = re.compile(r"""\{\s*(?:["'}]|$)|\[\s*(?:[{\[\]"]|$)|\[[-\d\s.,]*\]\s*$""")
# Where other programs keep their phrases, the fullest first.
_PHRASE_LISTS = """phrases monologues segments utterances transcription speakers chunks channels
    results meetingtranscripts sentences transcript transcripts entries turns""".split()
_WRAPPERS = ("response", "results", "result", "output", "data", "transcript", "transcription", "inlineresult")
_READINGS = ("alternatives", "nbest", "hypotheses")
_WORDS = ("words", "items", "elements", "result", "tokens")
_NO_RESULT = "is a recognizer's report of a failed or unfinished job. Download the finished transcript."
_UNKNOWN_SHAPE = (
    "is JSON of an unknown shape: it has no list of segments with text. "
    "Give a recognizer's own output, or export the transcript as .vtt, .srt or .txt."
)


def matches(text: str) -> bool:
    return bool((before := _BEFORE_VALUE.match(text)) and _OPENING.match(text, before.end()))


def read(text: str, name: str) -> Meeting:
    limits.check(sum(map(text.count, ",[{")), limits.MAX_JSON_VALUES, "JSON values")
    documents = list(_documents(text))
    if len(documents) == 1 and own_json.matches(documents[0]):
        return own_json.read(documents[0], name)
    segments, recognized = _segments(documents)
    spoken = [segment.words for segment in segments if segment.words]
    if in_milliseconds([(ws[0].start, ws[-1].end, sum(len(w.text) for w in ws)) for ws in spoken]):
        for words in spoken:
            for at, w in enumerate(words):
                words[at] = w._replace(start=w.start and w.start / 1000, end=w.end and w.end / 1000)
    if any(segment.recording for segment in segments):
        segments = by_time(segments)
    return assemble(segments, name, recognized=recognized)


def _documents(text: str) -> Iterator[Any]:
    """One, or several in a row, as Vosk and streaming recognizers print them."""
    decoder = json.JSONDecoder(strict=False)
    position = 0
    while before := _BEFORE_VALUE.match(text, position):
        try:
            document, position = decoder.raw_decode(text, before.end())
        except json.JSONDecodeError as error:
            cut_off = not text[error.pos :].strip() or error.msg.startswith("Unterminated")
            problem = "the file is cut off" if cut_off else f"column {error.colno}"
            raise damaged(error.lineno, f"is not valid JSON ({problem})") from None
        except (RecursionError, ValueError):
            problem = "is JSON nested too deeply, or with too long a number, to be a transcript."
            raise InputError(problem) from None
        yield document


def _segments(documents: Sequence[Any]) -> tuple[list[Segment], bool]:
    """Also whether a recognizer made them."""
    nodes = [node for document in documents for node in (document if type(document) is list else [document])]
    limits.check(len(nodes), limits.MAX_WORDS, "entries")
    found = [_phrases(Fields(node)) if type(node) is dict else None for node in nodes]
    if any(phrases is not None for phrases in found):
        segments = []
        for node, phrases in zip(nodes, found, strict=True):
            is_phrase = phrases is None and _are_phrases([node])
            segments += _read_list([node]) if is_phrase else phrases or []
        return segments, True
    if nodes and not _are_phrases(nodes):
        job = Fields(nodes[0] if type(nodes[0]) is dict else {})
        is_unfinished = job.named("status") in ("queued", "processing", "error")
        has_failed = job.named("error", "errmsg", "failurereason")
        raise InputError(_NO_RESULT if is_unfinished or has_failed else _UNKNOWN_SHAPE)
    if whisper.matches(framed := Fields({"segments": nodes})):  # saved without their frame
        return whisper.read(framed), True
    if len(nodes) == 1:
        nodes[0].pop("name", None)  # the job's, not a speaker's
    segments = _read_list(nodes)
    words = [word for segment in segments for word in segment.words]
    is_scored = any(s.score is not None for s in segments) or any(w.score is not None for w in words)
    has_readings = any(Fields(node).objects("result", *_READINGS) for node in nodes[:50])
    is_stream = len(documents) == len(nodes) and not any(word.speaker for word in words)
    return segments, is_scored or has_readings or is_stream


def _phrases(fields: Fields, depth: int = 0) -> list[Segment] | None:
    """None for an object that holds no list of phrases, and so may be one itself."""
    for vendor in VENDORS:
        if vendor.matches(fields):
            return list(vendor.read(fields))
    for nodes in map(fields.objects, _PHRASE_LISTS):
        if nodes and _are_phrases(nodes):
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
    for fields in (Fields(node) for node in nodes[:200] if type(node) is dict):
        part = fields.first(*_READINGS, *_WORDS)
        has_parts = part.get("text") is not None or part.objects(*_WORDS)
        is_turn = len(nodes) > 1 and fields.get("speaker") is not None
        has_context = is_turn or fields.get("start") is not None
        has_text = isinstance(fields.named("text", "transcript"), str)
        if has_parts or has_text or (has_context and isinstance(fields.get("text"), str)):
            return True
    return False


def _read_list(nodes: Sequence[Any]) -> list[Segment]:
    if nodes and type(nodes[0]) is dict and ("word" in nodes[0] or nodes[0].get("type") == "word"):
        nodes = [{"words": list(nodes)}]
    segments = []
    for number, node in enumerate(nodes, 1):
        try:
            fields = Fields(node)
            if fields.named("isfinal") is not False:
                segments.append(_read_phrase(fields))
        except InputError as error:
            raise InputError(f"is damaged: phrase {number} {error}. Export the file again.") from None
    return segments


def _read_phrase(fields: Fields) -> Segment:
    best, *others = [Fields(node) for node in fields.objects(*_READINGS)[:MAX_DEPTH]] or [fields]
    readings = [_reading(best, best.objects(*_WORDS) or fields.objects(*_WORDS))]
    start, end = fields.span
    is_blank = "text" in fields.node or [] in fields.node.values()
    if best.text is None and not readings[0].tokens and start is not None and not is_blank:
        raise InputError("has times but no text")
    readings += [_reading(other, other.objects(*_WORDS)) for other in others]
    speaker = fields.label("speaker") or best.label("speaker")
    channel = fields.named("channel", "channeltag", "channellabel")
    channel = channel if isinstance(channel, str | int) else None
    segment = Heard("", start, end, speaker=speaker, readings=readings, channel=channel).segment()
    segment.recording = fields.label("recording")
    return segment


def _reading(fields: Fields, words: list[Any]) -> Heard:
    return Heard(fields.text or "", score=fields.score, tokens=[_token(Fields(word)) for word in words])


def _token(item: Fields) -> Heard:
    spelled = Fields(found[0]) if (found := item.objects("alternatives")) else item
    if (text := spelled.text) is None:
        raise InputError("has a word with no text")
    speaker = item.label("speaker") or spelled.label("speaker")
    is_mark = str(item.node.get("type")).startswith("punct")
    return Heard(text, *item.span, spelled.score, speaker, is_mark=is_mark)
