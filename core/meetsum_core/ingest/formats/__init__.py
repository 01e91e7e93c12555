"""The formats of text, and what each is known by. Where several match, the strongest evidence wins."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.formats import captions, dialogue_acts, documents, kaldi, nist, recognizers, tables
from meetsum_core.meeting import Meeting

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around text copied from a Markdown page
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|tt[ >:])", re.IGNORECASE)
_RTTM = r"(SPEAKER|SPKR-INFO)\s+\S+\s+\S+\s+([\d.]+|<NA>)\s+([\d.]+|<NA>)\s+<NA>"
_CHAT = (
    r"[-\d/ ]*\d:\d\d(:\d\d)?( [AP]M)?\s+(?i:from)\s.*(\s(?i:to)\s.*| ):|from .* to .*:\s+\d+:\d\d"
    r"|[-\d/ ]*\d:\d\d:\d\d\s+(Von|De|Da|Van) .* (an|à|a|para|aan) .*:\s*$|\d\d:\d\d:\d\d\t[^\t]+:\t"
    r"|\W?\[?\d\d?[/.]\d\d?[/.]\d{2,4},? \d\d?:\d\d(:\d\d)?(\s[APap][Mm])?(\]| -) "
)
_IS_MARKUP = "is a web page or XML. Download the transcript itself, as .vtt, .srt, .txt or .docx."
_IS_RTTM = (
    "is an RTTM file, which says who spoke when but holds no words. "
    "Open the transcript (STM, CTM or JSON) that goes with it."
)
_IS_CHAT = "is a chat log, not a transcript of speech. Open the meeting's transcript or captions instead."


@dataclass
class FileText:
    name: str
    whole: str

    @cached_property
    def raw(self) -> list[str]:
        limits.check(len(self.whole), limits.MAX_CHARACTERS, "characters")
        limits.check(self.whole.count("\n"), limits.MAX_LINES, "lines")
        raw = self.whole.split("\n")
        limits.check(max(map(len, raw)), limits.MAX_LINE_LENGTH, "characters in a line")
        return raw

    @cached_property
    def lines(self) -> list[str]:
        """With single spaces."""
        lines = [" ".join(line.split()) for line in self.raw]
        if not kaldi.matches(lines):  # whose lists say everything twenty times
            limits.check(sum(line.count(" ") + 1 for line in lines if line), limits.MAX_WORDS, "words")
        return lines

    def often_starts(self, pattern: str) -> bool:
        early = [line[:200] for line in islice((x for x in self.raw if x.strip() and x[0] != "\t"), 30)]
        return sum(bool(re.match(pattern, line)) for line in early) > len(early) / 4


# The weakest first. Formats with the same kind of evidence exclude each other.
Evidence = IntEnum("Evidence", "NONE FIRST_FIELD LEADING_FIELDS COLUMNS WHOLE_LINES CUES OPENING")


class Format(NamedTuple):
    matches: Callable[[FileText], object]
    read: Callable[[FileText], Meeting] | str  # or why the file is refused
    evidence: Evidence


def _read_dialogue_acts(text: FileText) -> Meeting:
    return dialogue_acts.parse_meeting("\n".join(text.raw), text.name)


FORMATS = (
    Format(
        lambda t: recognizers.matches(t.whole), lambda t: recognizers.read(t.whole, t.name), Evidence.OPENING
    ),
    Format(lambda t: dialogue_acts.OPENING.match(t.whole), _read_dialogue_acts, Evidence.OPENING),
    Format(lambda t: captions.matches(t.lines), lambda t: captions.read(t.lines, t.name), Evidence.CUES),
    Format(lambda t: nist.is_ctm(t.lines), lambda t: nist.read_ctm(t.lines, t.name), Evidence.WHOLE_LINES),
    Format(lambda t: nist.is_stm(t.lines), lambda t: nist.read_stm(t.lines, t.name), Evidence.LEADING_FIELDS),
    Format(lambda t: kaldi.matches(t.lines), lambda t: kaldi.read(t.lines, t.name), Evidence.FIRST_FIELD),
    Format(lambda t: tables.find_layout(t.raw), lambda t: tables.read(t.raw, t.name), Evidence.COLUMNS),
    Format(lambda t: True, lambda t: documents.read(t.raw, t.name), Evidence.NONE),
    Format(lambda t: _MARKUP.match(t.whole), _IS_MARKUP, Evidence.OPENING),
    Format(lambda t: t.often_starts(_RTTM), _IS_RTTM, Evidence.WHOLE_LINES),
    Format(lambda t: t.often_starts(_CHAT), _IS_CHAT, Evidence.WHOLE_LINES),
)


def parse(whole: str, name: str) -> Meeting:
    if "```" in whole:
        whole = _FENCE.sub("", whole)
    for mark in ("[BLANK_AUDIO]", "[SPEAKER_TURN]"):  # whisper.cpp's
        whole = whole.replace(mark, " ")
    text = FileText(name, whole)
    if whole.strip() or any(text.lines):  # a blank file has limits too, which `lines` checks
        strongest_first = sorted(FORMATS, key=lambda format: -format.evidence)
        read = next(format.read for format in strongest_first if format.matches(text))
        if isinstance(read, str):
            raise InputError(read)
        meeting = read(text)
        if any(re.search(r"\w", utterance.text) for utterance in meeting.utterances):
            return meeting
    raise InputError("holds no speech. Check that the transcript was saved whole.")
