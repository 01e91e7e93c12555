"""P@3 of decisions, action items and open problems."""

from collections.abc import Iterable, Sequence

from meetsum_core.annotations import Annotations
from meetsum_core.meeting import Meeting

SECTIONS = ("decisions", "actions", "problems")
_TOP = 3
NEAR_SECONDS = 15


def linked_starts(meeting: Meeting, annotations: Annotations, section: str) -> list[float]:
    """When the utterances linked to a section start. A meeting without any is not scored on that section."""
    minutes = (sentence for reference in annotations.references for sentence in reference.minutes)
    links = {link for sentence in minutes if sentence.section == section for link in sentence.links}
    return sorted(start for link in links if (start := meeting.utterances[link].start) is not None)


def precision_at_3(starts: Iterable[float | None], linked: Sequence[float]) -> float:
    """Of the first three items over 15 s apart, the share that start within 15 s of a linked utterance."""
    apart: list[float] = []
    for start in starts:
        if start is not None and not _is_near(start, apart):
            apart.append(start)
            if len(apart) == _TOP:
                break
    return sum(_is_near(start, linked) for start in apart) / _TOP


def _is_near(time: float, others: Sequence[float]) -> bool:
    return any(abs(time - other) <= NEAR_SECONDS for other in others)
