"""When a meeting was: its day, as a header or a name writes it, and its times of day as seconds into it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from meetsum_core.common.clock import is_time_of_day, parse_time

_MONTHS = "january february march april may june july august september october november december".split()
_MONTH = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _MONTHS)}|sept)\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)\d\d)"
_ABOUT_DATE = re.compile(
    r"\W*(?:(?:meeting )?(?:date|datum|fecha|when|held|recorded|start)\b[^:]{0,12}:"
    r"|(?:[a-z]+day,? |(?:mon|tue|wed|thu|fri|sat|sun),? )?"
    rf"(?:{_MONTH} \d|\d+(?:[-/.年]\d|\w* (?:of )?[a-z]+,? \d{{4}})))",
    re.IGNORECASE,
)
_FORMS = (
    rf"{_YEAR}(?P<mark>[-_./ ]?)(?P<month>\d\d)(?P=mark)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?",
    rf"{_YEAR}[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)",
    rf"{_DAY}[-_. ]*(?:of )?{_MONTH}[-_, ]*{_YEAR}",
    rf"(?<![a-z]){_MONTH}[-_ ]*{_DAY}[-_, ]+{_YEAR}",
    rf"(?P<day>\d\d?)(?P<either>[-_./])(?P<month>\d\d?)(?P=either){_YEAR}",
)
DAY = 24 * 3600
_FIRST_UNIX_TIME = 10**9
EARLIEST_MEETING = 6 * 3600  # no transcript starts this far into its recording


def stated_date(header: Sequence[str]) -> date | None:
    """From a line about the date, or else from the title. A date in the notes is of something else."""
    about = [line for line in header if _ABOUT_DATE.match(line[:200]) and not re.search(r"[a-z]{3}\.$", line)]
    return next(filter(None, (find_date(line[:200]) for line in [*about, *header[:1]])), None)


def find_date(text: str) -> date | None:
    """None also for 03/04/2026, which is two different days."""
    for found in (found for form in _FORMS for found in re.finditer(rf"(?i)(?<!\d){form}(?!\d)", text)):
        name = found["month"].lower()
        month = int(name) if name.isdecimal() else [m[:3] for m in _MONTHS].index(name[:3]) + 1
        day, days = int(found["day"]), set()
        for pair in [(month, day), (day, month)][: 2 if "either" in found.re.groupindex else 1]:
            with suppress(ValueError):
                days.add(date(int(found["year"]), *pair))
        if len(days) == 1:
            return days.pop()
    return None


def elapsed(stamps: Sequence[str | None], *, of_day: bool = False) -> list[float | None]:
    """Seconds for each stamp, in the file's order; None for a missing or unreadable one."""
    times = [parse_time(stamp) if stamp else None for stamp in stamps]
    known = ((stamp, time) for stamp, time in zip(stamps, times, strict=True) if stamp and time is not None)
    stamp, first = next(known, ("", 0.0))
    if first > _FIRST_UNIX_TIME:
        return [None if time is None else round(max(time - first, 0), 3) for time in times]
    if not (of_day or is_time_of_day(stamp) or (stamp.count(":") == 2 and first >= EARLIEST_MEETING)):
        return times
    latest = first
    for at, time in enumerate(times):
        if time is not None:
            # Past midnight, or past noon on a twelve-hour clock, the time seems to jump back.
            latest = time + DAY / 2 * max(round((latest - time) / (DAY / 2)), 0)
            times[at] = round(max(latest - first, 0), 3)
    return times
