"""Turns a file's times of day into seconds from the meeting's start."""

from collections.abc import Sequence

from meetsum_core.common.clock import is_time_of_day, parse_time

DAY = 24 * 3600
_FIRST_UNIX_TIME = 10**9
EARLIEST_MEETING = 6 * 3600  # no transcript starts this far into its recording


def elapsed(stamps: Sequence[str | None], *, of_day: bool = False) -> list[float | None]:
    """Seconds for each stamp, in the file's order; None for a missing or unreadable one."""
    times = [parse_time(stamp) if stamp else None for stamp in stamps]
    stamp, first = next(
        ((s, t) for s, t in zip(stamps, times, strict=True) if s and t is not None), ("", 0.0)
    )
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
