"""Removes what a screen, a console or a converter adds around a transcript's lines."""

import re
from collections.abc import Iterator, Sequence

from meetsum_core.common.clock import format_time, parse_time

# Web pages spell each time out for screen readers, and that is copied too.
_SPELLED = r"(?:\d\d? (?:hour|minute)s?,? ){0,2}\d\d? (?:hour|minute|second)s?"
_CLOCK = r"\d\d?(?::\d\d){1,2}"
_TEAMS_CLOCK = re.compile(rf"{_SPELLED} ?{_CLOCK}")
_TEAMS_HEADING = re.compile(rf"(.{{1,100}}?) ({_SPELLED})")
_YOUTUBE = re.compile(rf"({_CLOCK})\s*({_SPELLED})")
_CONSOLE = re.compile(r"\[[\d:.s]{4,14} --?> [\d:.s]{4,14}\]")
_LOG = re.compile(r"(?:[a-z]+_\w+|main): |Detect(?:ed|ing) language")
_PICTURE = re.compile(r"!\[[^\[\]]*\](?:\([^()]*\)|\[\w+\])(?:\{[^{}]*\})?|\{#[^{}]*\}$|^\[image\d+\]: .*")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?:|#)[^() ]*\)")


def tidied(raw: Sequence[str]) -> list[str]:
    lines = [re.sub(r"[^\S\t ]", " ", line).strip() for line in raw]
    if any(map(_CONSOLE.match, lines)):
        lines = ["" if _LOG.match(line) else line for line in lines]
    if any(map(_TEAMS_CLOCK.fullmatch, lines)):
        lines = _teams_pane([line for line in lines if line])
    return [_LINK.sub(_link_text, _PICTURE.sub("", line)).strip() for line in _youtube_pane(lines)]


def _link_text(link: re.Match[str]) -> str:
    """A time keeps its brackets, unless it stands in others."""
    is_bare_time = re.fullmatch(_CLOCK, link[1]) and link.string[link.start() - 1 : link.start()] != "("
    return f"[{link[1]}]" if is_bare_time else link[1]


def _teams_pane(lines: Sequence[str]) -> list[str]:
    """Initials, a name and a clock open each turn; then every entry repeats the name and the time."""
    kept: list[str] = []
    for line in lines:
        if _TEAMS_CLOCK.fullmatch(line):
            del kept[-1:]
            if kept and re.fullmatch(r"[^\W\d]{1,2}", kept[-1]) and kept[-1].isupper():
                kept.pop()
        elif (found := _TEAMS_HEADING.fullmatch(line)) and (time := parse_time(found[2])) is not None:
            kept.append(f"{found[1]}   {format_time(time)}")
        else:
            kept.append(line)
    return kept


def _youtube_pane(lines: Sequence[str]) -> Iterator[str]:
    for before, line in zip(["", *lines], lines, strict=False):
        joined = f"{before} {line}" if re.fullmatch(_CLOCK, before) else line
        if (found := _YOUTUBE.match(joined)) and parse_time(found[1]) == parse_time(found[2]):
            yield from (found[1], joined[found.end() :])
        else:
            yield line
