"""Decides from a file's content which reader gets it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.assembly import with_unique_ids
from meetsum_core.ingest.decoding import decode
from meetsum_core.ingest.formats import captions, dialogue_acts, documents, json_files, kaldi, nist, tables
from meetsum_core.meeting import Meeting

_CHAT = "is a chat log, not a transcript of speech. Open the meeting's transcript or captions instead."
# Text that would otherwise pass for prose, known by most of its first lines.
_NOT_TRANSCRIPTS = {
    r"(SPEAKER|SPKR-INFO)\s+\S+\s+\S+\s+([\d.]+|<NA>)\s+([\d.]+|<NA>)\s+<NA>": "is an RTTM file, which says "
    "who spoke when but holds no words. Open the transcript (STM, CTM or JSON) that goes with it.",
    r"[-\d/ ]*\d:\d\d(:\d\d)?( [AP]M)?\s+(?i:from)\s.*(\s(?i:to)\s.*| ):|from .* to .*:\s+\d+:\d\d": _CHAT,
    r"[-\d/ ]*\d:\d\d:\d\d\s+(Von|De|Da|Van) .* (an|à|a|para|aan) .*:\s*$": _CHAT,
    r"\d\d:\d\d:\d\d\t[^\t]+:\t": _CHAT,
    r"\W?\[?\d\d?[/.]\d\d?[/.]\d{2,4},? \d\d?:\d\d(:\d\d)?(\s[APap][Mm])?(\]| -) ": _CHAT,
}
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around text copied from a Markdown page
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|tt[ >:])", re.IGNORECASE)


def parse(data: bytes, name: str) -> Meeting:
    limits.check(len(data), limits.MAX_BYTES, "bytes")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from meetsum_core.ingest.formats.word import extract_text

        meeting = _parse_text(extract_text(data), name)
    else:
        meeting = _parse_text(decode(data), name)
    if not any(re.search(r"\w", utterance.text) for utterance in meeting.utterances):
        raise InputError("holds no speech. Check that the transcript was saved whole.")
    return meeting


def _parse_text(text: str, name: str) -> Meeting:
    if "```" in text:
        text = _FENCE.sub("", text)
    for mark in ("[BLANK_AUDIO]", "[SPEAKER_TURN]"):  # whisper.cpp's
        text = text.replace(mark, " ")
    if json_files.matches(text):
        return json_files.read(text, name)
    if _MARKUP.match(text):
        raise InputError(
            "is a web page or XML. Download the transcript itself, as .vtt, .srt, .txt or .docx."
        )
    limits.check(len(text), limits.MAX_CHARACTERS, "characters")
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    if dialogue_acts.looks_like_da(text):
        meeting = dialogue_acts.parse_meeting(text, name)
        return replace(meeting, utterances=with_unique_ids(meeting.utterances))
    raw = text.split("\n")
    limits.check(max(map(len, raw)), limits.MAX_LINE_LENGTH, "characters in a line")
    lines = [" ".join(line.split()) for line in raw]
    if not any(lines):
        return Meeting(name, ())
    is_kaldi = kaldi.matches(lines)
    if not is_kaldi:  # whose lists say everything twenty times
        limits.check(sum(line.count(" ") + 1 for line in lines if line), limits.MAX_WORDS, "words")
    if captions.matches(lines):
        return captions.read(lines, name)
    _refuse_other_text(raw)
    if nist.is_ctm(lines):
        return nist.read_ctm(lines, name)
    if layout := tables.find_layout(raw):
        return tables.read(raw, layout, name)
    if nist.is_stm(lines):
        return nist.read_stm(lines, name)
    if is_kaldi:
        return kaldi.read(lines, name)
    return documents.read(raw, name)


def _refuse_other_text(raw: Sequence[str]) -> None:
    early = [line[:200] for line in islice((line for line in raw if line.strip() and line[0] != "\t"), 30)]
    for pattern, message in _NOT_TRANSCRIPTS.items():
        if sum(bool(re.match(pattern, line)) for line in early) > len(early) / 4:
            raise InputError(message)
