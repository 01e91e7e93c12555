"""A meeting with the questions that are put to it in training."""

from typing import NamedTuple


class Asked(NamedTuple):
    text: str
    lines: tuple[int, ...]  # that answer it; none if it was never said
    times: float  # how often it is shown
    span: tuple[int, ...] = ()  # further lines on its subject
    is_specific: bool = True  # no meeting of another team answers it


class Questioned(NamedTuple):
    team: str
    speakers: list[str]
    texts: list[str]
    questions: list[Asked]
