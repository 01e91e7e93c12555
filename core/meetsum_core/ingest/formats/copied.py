"""Removes what a screen, a console or a converter adds around a transcript's lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from meetsum_core.common.clock import format_time, parse_time

# Web pages spell each time out for screen readers, and that is copied too.
_SPELLED = r"(?:\d\d? (?:hour|minute)s?,? ){0,2}\d\d? (?:hour|minute|second)s?"
_CLOCK = r"\d\d?(?::\d\d){1,2}"
_AMOUNT = r"(\d\d?) ?([^\W\d]+)"  # of a unit, in any language
_TEAMS_CLOCK = re.compile(rf"(?:\d\d?(?: ?[^\W\d]+,? ?| )){{1,3}}\d{{0,2}}{_CLOCK}")
_TEAMS_HEADING = re.compile(rf"(?P<name>.{{1,100}}?) (?P<time>(?:{_AMOUNT},? ?){{1,3}})")
_SECONDS_IN = {"se[ckg]|秒|сек|초|san": 1, "min|分|мин|분|dak": 60, "": 3600}
_YOUTUBE = re.compile(rf"({_CLOCK})\s*({_SPELLED})")
_CONSOLE = re.compile(r"\[[\d:.s]{4,14} --?> [\d:.s]{4,14}\]")
_LOG = re.compile(r"(?:[a-z]+_\w+|main): |Detect(?:ed|ing) language")
_PICTURE = re.compile(r"!\[[^\[\]]*\](?:\([^()]*\)|\[\w+\])(?:\{[^{}]*\})?|\{#[^{}]*\}$|^\[image\d+\]: .*")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?:|#)[^() ]*\)")


def tidied(raw: Sequence[str]) -> list[str]:
    """Without what a screen, a console or a converter adds around the lines."""
    lines = [re.sub(r"[^\S\t ]", " ", line).strip() for line in raw]
    if any(map(_CONSOLE.match, lines)):
        lines = ["" if _LOG.match(line) else line for line in lines]
    if any(map(_TEAMS_CLOCK.fullmatch, lines)):
        lines = _teams_pane([line for line in lines if line]) or lines
    lines = list(_without_tables(lines))
    return [_LINK.sub(_link_text, _PICTURE.sub("", line)).strip() for line in _youtube_pane(lines)]


def _without_tables(lines: Sequence[str]) -> Iterator[str]:
    """A note-taker's Markdown tables. One that only links to a moment of the video gives that time."""
    filled = sum(map(bool, lines))
    for block in (list(block) for _, block in groupby(lines, lambda line: "|" in line)):
        is_table = "|" in block[0] and any(re.fullmatch(r"[-|: ]*-[-|: ]*", row) for row in block[1:2])
        if is_table and len(block) < filled - 2:
            yield from ("", *re.findall(rf"\[{_CLOCK}\]", block[0])[:1]) if len(block) == 2 else [""]
        else:
            yield from block


def _link_text(link: re.Match[str]) -> str:
    """A time keeps its brackets, unless it stands in others."""
    is_bare_time = re.fullmatch(_CLOCK, link[1]) and link.string[link.start() - 1 : link.start()] != "("
    return f"[{link[1]}]" if is_bare_time else link[1]


def _teams_pane(lines: Sequence[str]) -> list[str] | None:
    """Initials, a name and a clock open each turn; then every entry repeats the name and the time."""
    kept: list[str] = []
    speakers: set[str] = set()
    for line, after in zip(lines, [*lines[1:], ""], strict=True):
        found = _TEAMS_HEADING.fullmatch(after if _TEAMS_CLOCK.fullmatch(line) else line)
        if found and _TEAMS_CLOCK.fullmatch(line) and kept[-1:] == [found["name"]]:
            kept = kept if speakers else kept[-1:]  # what stands above the first turn is the pane's own
            speakers.add(kept.pop())
            if kept and re.fullmatch(r"[^\W\d]{1,2}", kept[-1]) and kept[-1].isupper():
                kept.pop()
        elif found and found["name"] in speakers:
            time = 0
            for count, unit in re.findall(_AMOUNT, found["time"]):
                time += int(count) * next(n for key, n in _SECONDS_IN.items() if re.match(key, unit.lower()))
            kept.append(f"{found['name']}   {format_time(time)}")
        else:
            kept.append(line)
    return kept if speakers else None


def _youtube_pane(lines: Sequence[str]) -> Iterator[str]:
    for before, line in zip(["", *lines], lines, strict=False):
        joined = f"{before} {line}" if re.fullmatch(_CLOCK, before) else line
        if (found := _YOUTUBE.match(joined)) and parse_time(found[1]) == parse_time(found[2]):
            yield from (found[1], joined[found.end() :])
        else:
            yield line
