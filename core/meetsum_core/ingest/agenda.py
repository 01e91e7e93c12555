"""A list of chapters, `H:MM:SS Title`, placed in a meeting."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from meetsum_core.common.clock import format_time, parse_time
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest.dates import elapsed
from meetsum_core.meeting import Chapter, Meeting

_TIME = (
    r"\d+(?::\d\d?){1,2}(?:[.,]\d{3}|\.\d+)?(?: ?[ap]\.?m\b\.?)?|\d\d?\.\d\d\.\d\d"
    r"|(?:\d+ ?(?:h|min|m|s)(?![a-z]) ?){1,3}"
)
_STAMP = rf"[\[(*\"]*(?P<time>{_TIME})(?: ?(?:-->|[-–—]|to) ?(?:{_TIME}))?[\])*\"]*(?:\(http[^ )]*\))?"
_BULLET = r"(?:(?:[-*•+#>]+|\d+[.)]) )?"
_SEPARATOR = r"[-–—:|,;. ]"
# Compiled when first used, which few commands do.
_TIME_FIRST = rf"(?i){_BULLET}{_STAMP}(?![\d]|:\d){_SEPARATOR}*(?P<title>.*)"
_TIME_LAST = rf"(?i){_BULLET}(?P<title>.*?[^\d:]|.*?\d(?= )){_SEPARATOR}*{_STAMP}"
_HEADING = re.compile(r"\W*(?:agenda|chapters|topics|outline|contents|timestamps)\W*", re.IGNORECASE)
_LONGEST_LINE = 300
_EARLY = 100  # lines


def place_agenda(raw: Sequence[str], meeting: Meeting) -> tuple[Chapter, ...]:
    """Chapters in order, the first at the first utterance. Speech before the first time gets no title."""
    entries = list(_entries(raw))
    if not entries:
        raise InputError("lists no chapters. Write one a line, such as “0:12:30 Budget”.")
    if all(utterance.start is None for utterance in meeting.utterances):
        raise InputError(f"cannot be used: {meeting.name} has no times at which to place its chapters.")
    timed = []
    for (line, stamp, title), time in zip(entries, elapsed([stamp for _, stamp, _ in entries]), strict=True):
        if time is None:
            raise InputError(f"line {line} has a time that cannot be read: “{stamp}”. Write it as H:MM:SS.")
        timed.append((time, line, title))
    # An utterance belongs to the chapter in which most of it is said.
    middles = (((u.start or 0) + (u.end or u.start or 0)) / 2 for u in meeting.utterances)
    reached = list(accumulate(middles, max))
    titles: dict[int, list[str]] = {0: []}
    for time, line, title in sorted(timed):
        if time > (end := meeting.duration or 0):
            raise InputError(
                f"line {line} starts a chapter at {format_time(time)}, after the meeting's end at "
                f"{format_time(end)}. Count times from the meeting's start, as H:MM:SS."
            )
        titles.setdefault(min(bisect_left(reached, time), len(reached) - 1), []).append(title)
    return tuple(Chapter(first, " / ".join(filter(None, found)) or None) for first, found in titles.items())


def find_agenda(raw: Sequence[str]) -> slice:
    """The lines of a timed list that a transcript has above its speech, with their heading."""
    for first in (at for at, line in enumerate(raw[:_EARLY]) if _HEADING.fullmatch(line)):
        stop, latest = first, -1.0
        for at, line in enumerate(raw[first + 1 : first + _EARLY], first + 1):
            short = one_line(line[:_LONGEST_LINE])
            found = re.fullmatch(_TIME_FIRST, short) or re.fullmatch(_TIME_LAST, short)
            is_entry = found and not re.search(r": |[.?!]$", found["title"])
            time = parse_time(found["time"]) if found and is_entry else None
            if time is not None and time > latest:  # the speech starts again from an earlier time
                stop, latest = at + 1, time
            elif line.strip():
                break
        if latest > 0:
            return slice(first, stop)
    return slice(0)


def _entries(raw: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """A heading may stand above the list, and indented notes under a chapter."""
    lines = [one_line(line[:_LONGEST_LINE]) for line in raw]
    form = _TIME_FIRST if any(re.fullmatch(_TIME_FIRST, line) for line in lines) else _TIME_LAST
    started = False
    for number, line in enumerate(lines, 1):
        if found := re.fullmatch(form, line):
            started = True
            yield number, found["time"], found["title"].strip(' -–—:|,;"*')
        elif started and re.search(r"\w", line) and not re.match(r"\s+[^\s\d]|#", raw[number - 1]):
            raise InputError(f"line {number} has no time: “{line[:60]}”. Write it as “0:12:30 Title”.")
