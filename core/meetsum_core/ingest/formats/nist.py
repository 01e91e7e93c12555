"""NIST's scoring formats: STM, a segment a line, and CTM, a word a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from meetsum_core.ingest.assembly import assemble, by_time
from meetsum_core.ingest.segments import Segment, damaged, words_of
from meetsum_core.meeting import Meeting

_TIME = r"(\d{1,9}(?:[.,]\d*)?|[.,]\d+)"
_STM = re.compile(rf"(\S+) (\S+) (\S+) {_TIME} {_TIME}(?: <[^<> ]*>)?(?: (.*))?")
_CTM = re.compile(
    rf"(\S+) (\S+) (?:{_TIME} {_TIME}|\* \*) (\S+)"
    r"(?: (-?[\d.,]+(?:e-?\d+)?|(?i:<?NA>?))(?: \S+(?: (\S+))?)?)?"  # confidence, token type, speaker
)
_RECORD = re.compile("[^;#]")  # neither blank nor a comment
_CHOICE = re.compile(r"\{([^{}/]*)/[^{}]*\}")
_OPTIONAL = re.compile(r"(?<!\S)\(([^\s()]+)\)(?!\S)")  # a word that a recognizer may leave out
_CONFIDENCE = re.compile(r"0?[.,]\d+|[01](?:[.,]0*)?|\d\.\d+e-\d+")
_NOT_WORDS = frozenset("ignore_time_segment_in_scoring <eps> <sil> <s> </s> @ %hesitation".split())
_DEEPEST_CHOICE = 8
_NOT_SPEAKERS = frozenset({"inter_segment_gap", "excluded_region"})


def is_stm(lines: Sequence[str]) -> bool:
    return _share(_STM, lines) >= 0.5


def is_ctm(lines: Sequence[str]) -> bool:
    """A line of either can pass for the other, where a speaker or a word is a number."""
    return _share(_CTM, lines) >= 0.5 and _share(_CTM, lines) > _share(_STM, lines)


def read_stm(lines: Sequence[str], name: str) -> Meeting:
    segments = []
    records = _records(_STM, lines, "recording channel speaker start end words")
    for recording, _, speaker, start, end, text in records:
        for _ in range(_DEEPEST_CHOICE):
            text = _CHOICE.sub(r"\1", text)
        words = _OPTIONAL.sub(r"\1", text).split()
        said = " ".join(word for word in words if word.lower() not in _NOT_WORDS)
        who = None if speaker.lower() in _NOT_SPEAKERS else speaker
        segments.append(Segment(words_of(said, who, _number(start), _number(end)), recording=recording))
    return assemble(by_time(segments), name)


def read_ctm(lines: Sequence[str], name: str) -> Meeting:
    segments = []
    in_other_choice = False
    records = _records(_CTM, lines, "recording channel start duration word [confidence]")
    for recording, channel, start, length, word, confidence, speaker in records:
        if word.upper() in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            in_other_choice = word.upper() == "<ALT>"
        elif not in_other_choice and word.lower() not in _NOT_WORDS:
            begins = _number(start) if start else None
            ends = None if begins is None else begins + _number(length)
            score = min(_number(confidence), 1.0) if _CONFIDENCE.fullmatch(confidence) else None
            who = None if (speaker or "na").lower().strip("<>") in ("na", "null", "unknown") else speaker
            words = words_of(word, who, begins, ends, score)
            segments.append(Segment(words, wrapped=True, recording=recording, channel=channel))
    return assemble(by_time(segments), name, recognized=True)


def _share(pattern: re.Pattern[str], lines: Sequence[str]) -> float:
    early = list(islice(filter(_RECORD.match, lines), 50))
    found = [line for line in early if pattern.fullmatch(line) and not line.partition(" ")[0].endswith(":")]
    channels = {line.split(" ", 2)[1] for line in found}
    is_terse = len(channels) < len(found) or all(len(name) <= 2 or not name.isalpha() for name in channels)
    return len(found) / len(early) if found and is_terse else 0.0


def _records(pattern: re.Pattern[str], lines: Sequence[str], shape: str) -> Iterator[tuple[str, ...]]:
    for number, line in enumerate(lines, 1):
        if _RECORD.match(line):
            if (match := pattern.fullmatch(line)) is None:
                raise damaged(number, f"is not “{shape}”", line)
            yield match.groups("")


def _number(text: str) -> float:
    return float(text.replace(",", "."))
