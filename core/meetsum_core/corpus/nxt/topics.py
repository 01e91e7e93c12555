"""Topic boundaries, placed by time, so that they fit a meeting however it was read."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from xml.etree.ElementTree import Element

from meetsum_core.corpus.nxt.archive import CHILD, POINTER, NxtArchive, meeting_names, seconds
from meetsum_core.meeting import Chapter, Meeting

_Start = tuple[float | None, str | None]  # a topic's time and title


def galley_names(path: Path) -> list[str]:
    return meeting_names(path, "tops")


def galley_chapters(path: Path, meeting: Meeting) -> tuple[Chapter, ...]:
    """The reference segmentation of 25 ICSI meetings, by three or more judges; empty for any other.

    The only titles are `cut` (chat before the meeting), `agenda` and `digits`.
    """
    archive, file = NxtArchive(path), f"{meeting.name}.tops.xml"
    if file not in archive:
        return ()
    return _placed(((seconds(top, "starttime"), top.get("type")) for top in archive.root(file)), meeting)


def annotated_chapters(path: Path, meeting: Meeting, levels: int = 1) -> tuple[Chapter, ...]:
    """One annotator's titled topics, down to some levels of nesting; empty for a meeting without any."""
    return chapters_in(NxtArchive(path), meeting, levels)


def chapters_in(archive: NxtArchive, meeting: Meeting, levels: int = 1) -> tuple[Chapter, ...]:
    file = f"{meeting.name}.topic.xml"
    return _placed(_starts(archive, archive.root(file), levels), meeting) if file in archive else ()


def _starts(archive: NxtArchive, parent: Element, levels: int) -> Iterator[_Start]:
    for topic in parent.findall("topic") if levels else ():
        times = (seconds(unit, "starttime") for link in topic.iter(CHILD) for unit in archive.follow(link))
        yield next((time for time in times if time is not None), None), _title(archive, topic)
        yield from _starts(archive, topic, levels - 1)


def _title(archive: NxtArchive, topic: Element) -> str | None:
    kinds = (kind.get("name") for pointer in topic.findall(POINTER) for kind in archive.follow(pointer))
    return topic.get("description") or topic.get("other_description") or next(kinds, None)


def _placed(starts: Iterable[_Start], meeting: Meeting) -> tuple[Chapter, ...]:
    """Each topic opens with the first utterance that starts in it, and the first opens the meeting."""
    times = list(accumulate((utterance.start or 0.0 for utterance in meeting.utterances), max))
    titles = {bisect_left(times, time): title for time, title in starts if time is not None}
    firsts = sorted(first for first in titles if first < len(times))
    return tuple(Chapter(first if n else 0, titles[first]) for n, first in enumerate(firsts))
