"""Transcripts laid out for reading: `Name: text`, a name and time above each turn, or plain prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from meetsum_core.common.clock import parse_time
from meetsum_core.errors import InputError
from meetsum_core.ingest.agenda import find_agenda, place_agenda
from meetsum_core.ingest.assembly import assemble
from meetsum_core.ingest.dates import elapsed, stated_date
from meetsum_core.ingest.formats import clutter, copied, names
from meetsum_core.ingest.formats.layouts import BULLET, DocumentLine
from meetsum_core.ingest.segments import Segment, words_of
from meetsum_core.ingest.sentences import ends_sentence, is_punctuated
from meetsum_core.meeting import Meeting

_INNER_TIME = re.compile(r"\[(\d\d:\d\d:\d\d)\]")
_CAPTION_WIDTH = 100  # characters
_HEADINGS = ("zoom", "heading", "time and name")


def read(raw: Sequence[str], name: str) -> Meeting:
    raw = copied.tidied(raw)
    agenda = raw[(listed := find_agenda(raw))]
    del raw[listed]
    everything, ended = clutter.without_notices(raw)
    lines = clutter.without_header_blocks(clutter.after_transcript_heading(everything))
    _join_stacked_headings(lines)
    _settle(lines)
    lines = clutter.without_closing_notes(clutter.without_preamble(clutter.without_events(lines)))
    first = next((line for line in lines if line.name or not line.level), None)
    header = list(takewhile(lambda line: line is not first, everything))
    levels = [line.level for line in lines if line.level and not line.name]
    title, titled = clutter.stated_title(header, levels[1:])
    segments = list(_segments([line for line in lines if line is not titled]))
    # Without punctuation, a line's end is the only sign of where a thought ends.
    if (are_captions := _are_captions(lines)) or not is_punctuated(segments):
        for segment in segments:
            segment.wrapped = are_captions
    if segments and ended is not None:
        segments[-1].words[-1] = segments[-1].words[-1]._replace(end=ended)
    meeting = replace(assemble(segments, name), title=title, date=stated_date([x.whole for x in header]))
    with suppress(InputError):  # its times may be those of the plan, and not of the recording
        return replace(meeting, chapters=meeting.chapters or place_agenda(agenda, meeting))
    return meeting


def _is_name(line: DocumentLine) -> bool:
    is_short = line.form == "plain" and len(line.text) < 60
    return is_short and not ends_sentence(line.text) and names.looks_like_name(line.text)


def _join_stacked_headings(lines: Sequence[DocumentLine]) -> None:
    """A name on one line and a time on the next, or the other way round; or a name alone above each turn."""
    times = [at for at, line in enumerate(lines) if line.form == "time" and not line.text]
    is_spacious = sum(after - at > 2 for at, after in pairwise(times)) >= (len(times) - 1) / 2  # for names
    for step in (-1, 1) if is_spacious else ():
        named = [at + step for at in times if 0 <= at + step < len(lines) and _is_name(lines[at + step])]
        followed = sum(at < len(lines) - 1 for at in named)
        if followed and followed >= 0.7 * len(times) and (len(times) > 1 or step > 0):
            for line, time in ((lines[at], lines[at - step]) for at in named):
                line.form, line.name, line.text = "heading", line.text, ""
                line.start, line.end = time.start, time.end
            return
    if sum(line.name is not None for line in lines) < len(lines) / 10:
        alone = [line for line, after in pairwise(lines) if _is_name(line) and not _is_name(after)]
        counts = Counter(line.text for line in alone)
        if len(counts) > 1 and len(counts) <= 0.7 * len(alone) and len(alone) >= len(lines) / 5:
            for line in alone:
                line.form, line.name, line.text = "heading", line.text, ""


def _settle(lines: Sequence[DocumentLine]) -> None:
    """Keeps the names and times that fit the document's layout, and gives the others back to the text."""
    voices = Counter(line.name for line in lines if line.name and not line.level)
    bold = Counter(line.name for line in lines if line.name and line.is_bold and not line.level)
    names_are_bold = bold.total() >= max(voices.total() / 2, 2)
    topics = [line for line in lines if line.level and line.name and line.name not in voices]
    if len({line.name for line in topics}) > 0.7 * len(topics) and max(voices.values(), default=0) > 1:
        for line in topics:
            line.form = "time" if line.start else "plain"
            line.name, line.text = None, line.untimed or line.whole
    forms = Counter(line.form for line in lines)
    timed = sum(line.start is not None for line in lines)
    bracketed = [line.name for line in lines if line.form == "no colon" and line.whole[0] in "[("]
    holds = {
        "time and name": 0.6 * timed <= forms["time and name"] <= len(lines) - timed,
        "doubtful heading": forms["doubtful heading"] + forms["heading"] >= max(len(lines) / 4, 2),
        "no colon": forms["no colon"] >= max(0.6 * len(lines), 2)
        or (len(bracketed) > len(set(bracketed)) > 1 and 2 * len(bracketed) > voices.total()),
    }
    headings = sum(forms[form] for form in _HEADINGS if holds.get(form, True))
    first = next((at for at, line in enumerate(lines) if line.name and names.could_be_name(line.name)), 0)
    body = [line for at, line in enumerate(lines) if at >= first or ends_sentence(line.text)]
    labels = []
    for at, line in enumerate(body):
        may_be_wrapped = at > 0 and line.form == "plain" and not line.after_blank
        is_wrapped = may_be_wrapped and not ends_sentence(body[at - 1].text)
        if not is_wrapped and not line.level and (line.text or line.name):
            labels.append(line.name if line.form == "label" else None)
    speakers = names.speakers_among(labels) if labels else set()
    if names_are_bold:
        speakers = {name for name in speakers if name in bold or voices[name] > 2}
    if headings > sum(label in speakers for label in labels):
        speakers = set()
    times_hold = timed - headings - forms["doubtful heading"] >= max(0.3 * len(lines), 2)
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
                line.form, line.text = "plain", BULLET.sub("", line.whole)
                line.start = line.end = None
            line.name = None
        if line.form == "bare time" and not times_hold:
            line.form, line.text, line.start, line.end = "plain", line.whole, None, None


def _are_captions(lines: Sequence[DocumentLine]) -> bool:
    """Saved or copied captions: short lines that each have a start, and end where the screen did."""
    spoken = [line for line in lines if line.text]
    starts = sum(line.start is not None and line.end is None for line in lines)
    is_short = sum(len(line.text) for line in spoken) < _CAPTION_WIDTH * len(spoken)
    return starts >= 0.8 * len(spoken) and is_short and all(x.form == "zoom" or not x.name for x in lines)


def _segments(lines: Sequence[DocumentLine]) -> Iterator[Segment]:
    of_day = any(line.form == "zoom" for line in lines)
    times = elapsed([stamp for line in lines for stamp in (line.start, line.end)], of_day=of_day)
    speaker, end, heading = None, None, None
    levels = sorted(line.level for line in lines if line.level and line.text and not line.name)
    deepest = next((level for level, same in pairwise(levels) if level == same), 6)  # below it are subtopics
    # Google Meet marks every fifth minute, and what comes before the first mark starts from zero.
    start = 0.0 if any(line.form == "time" and not line.text for line in lines) else None
    for at, line in enumerate(lines):
        if times[2 * at] is not None:
            start, end = times[2 * at], times[2 * at + 1]
        new_turn = line.whole.startswith(">> ")
        speaker = " ".join(line.name.split()) if line.name else None if new_turn else speaker
        if line.level and not line.name:
            heading = (line.level <= deepest and clutter.heading_text(line.text)) or heading
            continue
        runs_on = any(after.form == "plain" and not after.after_blank for after in lines[at + 1 : at + 2])
        first, *later = [line.text] if end is not None or of_day else _INNER_TIME.split(line.text)
        words = words_of(first, speaker, start, end)
        for stamp, text in zip(later[::2], later[1::2], strict=True):
            words += words_of(text, speaker, start := parse_time(stamp))
        if words:
            yield Segment(words, wrapped=runs_on and len(line.whole) > 30, new_turn=new_turn, heading=heading)
            start, end, heading = start if end is None else end, None, None
