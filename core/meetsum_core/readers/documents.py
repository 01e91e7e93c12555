"""Transcripts laid out for reading: `Name: text`, a name and time above each turn, or plain prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from meetsum_core.clock import parse_time
from meetsum_core.meeting import Meeting
from meetsum_core.readers import names
from meetsum_core.readers.assembly import assemble
from meetsum_core.readers.layouts import Line, parse_line
from meetsum_core.readers.preamble import after_transcript_heading, without_header_blocks, without_preamble
from meetsum_core.readers.segments import Segment, words_of
from meetsum_core.readers.sentences import ends_sentence, is_punctuated
from meetsum_core.readers.stamps import elapsed

_NOTICE = re.compile(
    r"[^:.?!]{1,80} (?:started|stopped) transcription|transcribed by \S*otter\.ai\S*|[-=_* ]{3,}"
    r"|this editable transcript was computer.generated.*|\[BLANK_AUDIO\]",
    re.IGNORECASE,
)
_ENDED = re.compile(r"(?:meeting|transcription|session) ended after (\d[\d:]+)\W*", re.IGNORECASE)
_HEADINGS = ("zoom", "heading", "time and name")


def read(raw: Sequence[str], name: str) -> Meeting:
    lines, ended = _lines(raw)
    lines = without_header_blocks(after_transcript_heading(lines))
    _join_stacked_headings(lines)
    _settle(lines)
    segments = list(_segments(without_preamble(lines)))
    if not is_punctuated(segments):  # then a line's end is the only sign of where a thought ends
        for segment in segments:
            segment.wrapped = False
    if segments and ended is not None:
        segments[-1].words[-1] = segments[-1].words[-1]._replace(end=ended)
    return assemble(segments, name)


def _lines(raw: Sequence[str]) -> tuple[list[Line], float | None]:
    """Also the meeting's length, where Google Meet states it."""
    markdown = any(line.startswith(("**", "# ", "## ", "### ", "- **")) for line in raw)
    lines, ended, after_blank = [], None, True
    for text in raw:
        line = parse_line(re.sub(r"[^\S\t ]", " ", text.strip()), markdown=markdown) if text.strip() else None
        bare = " ".join(line.whole[:300].strip("*_").split()) if line else ""
        if found := _ENDED.fullmatch(bare):
            ended = parse_time(found[1])
        if line is None or not bare or found or _NOTICE.fullmatch(bare):
            after_blank = True
        else:
            line.after_blank, after_blank = after_blank, False
            lines.append(line)
    return lines, ended


def _join_stacked_headings(lines: Sequence[Line]) -> None:
    """A name on one line and a time on the next, or the other way round; or a name alone above each turn."""

    def is_name(line: Line) -> bool:
        return (
            line.form == "plain"
            and len(line.text) < 60
            and not ends_sentence(line.text)
            and names.looks_like_name(line.text)
        )

    times = [at for at, line in enumerate(lines) if line.form == "time" and not line.text]
    for step in (-1, 1):
        beside = [
            lines[at + step] for at in times if 0 <= at + step < len(lines) - 1 and is_name(lines[at + step])
        ]
        if beside and len(beside) >= 0.7 * len(times) and (len(times) > 1 or step > 0):
            for at in times:
                if 0 <= at + step < len(lines) and is_name(line := lines[at + step]):
                    line.form, line.name, line.text = "heading", line.text, ""
                    line.start, line.end = lines[at].start, lines[at].end
            return
    if sum(line.name is not None for line in lines) < len(lines) / 10:
        alone = [line for line, after in pairwise(lines) if is_name(line) and not is_name(after)]
        counts = Counter(line.text for line in alone)
        if len(counts) > 1 and len(counts) <= 0.7 * len(alone) and len(alone) >= len(lines) / 5:
            for line in alone:
                line.form, line.name, line.text = "heading", line.text, ""


def _settle(lines: Sequence[Line]) -> None:
    """Keeps the names and times that fit the document's layout, and gives the others back to the text."""
    forms = Counter(line.form for line in lines)
    timed = sum(line.start is not None for line in lines)
    untimed = sum(line.start is None for line in lines)
    holds = {
        "time and name": forms["time and name"] >= 0.6 * timed and untimed >= forms["time and name"],
        "doubtful heading": forms["doubtful heading"] + forms["heading"] >= max(len(lines) / 4, 2),
        "no colon": forms["no colon"] >= max(0.6 * len(lines), 2),
    }
    headings = sum(forms[form] for form in _HEADINGS if holds.get(form, True))
    first = next((at for at, line in enumerate(lines) if line.name and names.could_be_name(line.name)), 0)
    body = [line for at, line in enumerate(lines) if at >= first or ends_sentence(line.text)]
    is_wrapped = [
        line.form == "plain" and not line.after_blank and not ends_sentence(before.text)
        for before, line in pairwise(body)
    ]
    labels = [
        line.name if line.form == "label" else None
        for line, wrapped in zip(body, [False, *is_wrapped], strict=False)
        if not wrapped and not line.is_title and (line.text or line.name)
    ]
    speakers = names.speakers_among(labels) if labels else set()
    if headings > sum(label in speakers for label in labels):
        speakers = set()
    for line in lines:
        is_named = line.name in speakers if line.form == "label" else holds.get(line.form, True)
        if line.form == "doubtful heading":
            is_named = is_named and names.could_be_name(line.name or "")
        if line.name is not None and not is_named:
            if line.start and not line.text and line.whole.endswith("]"):
                line.form = "time"  # a marker such as `Break: [12:30]`
            elif line.untimed:
                line.form, line.text = "time" if line.whole[0] in "[(" else "bare time", line.untimed
            else:
                line.form, line.text, line.start, line.end = "plain", line.whole, None, None
            line.name = None
        if line.form == "bare time" and timed - headings - forms["doubtful heading"] < max(
            0.3 * len(lines), 2
        ):
            line.form, line.text, line.start, line.end = "plain", line.whole, None, None


def _segments(lines: Sequence[Line]) -> Iterator[Segment]:
    of_day = any(line.form == "zoom" for line in lines)
    times = elapsed([stamp for line in lines for stamp in (line.start, line.end)], of_day=of_day)
    speaker, end = None, None
    # Google Meet marks every fifth minute, and what comes before the first mark starts from zero.
    start = 0.0 if any(line.form == "time" and not line.text for line in lines) else None
    for at, line in enumerate(lines):
        if times[2 * at] is not None:
            start, end = times[2 * at], times[2 * at + 1]
        speaker = " ".join(line.name.split()) if line.name else speaker
        if line.is_title and not line.name:
            continue
        after = lines[at + 1] if at + 1 < len(lines) else None
        wrapped = (
            after is not None and after.form == "plain" and not after.after_blank and len(line.whole) > 30
        )
        if words := words_of(line.text, speaker, start, end):
            yield Segment(words, wrapped=wrapped)
            start, end = start if end is None else end, None
