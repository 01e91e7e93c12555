"""Markdown in which whatever was said stays text."""

import re
from collections.abc import Iterator, Sequence

from meetsum_core.export.outline import Bullet, Outline, Quote, Section

# Only what could start markup is escaped, so that the source reads well too: [laugh] is no link by itself.
_MARKUP = re.compile(
    r"""[\\`*~<] | (?<![^\W_])_ | _(?![^\W_]) | &(?=\#?\w+;) | (?<=\])[(:] | (?<!\d)\$(?!\d) | \#(?=\#*$)
    | ^[-+#>=] | ^\[(?=.\])""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")


def write(outline: Outline) -> str:
    blocks = [f"# {escape(outline.title)}", escape(outline.facts), *(f"*{escape(n)}*" for n in outline.notes)]
    if outline.speakers:
        blocks.append(f"**Speakers:** {escape(', '.join(outline.speakers))}")
    for listing in outline.listings:
        blocks += [f"## {listing.heading}", "\n".join(map(_bullet, listing.bullets)) or listing.when_empty]
    if outline.topics:
        blocks += ["## Topics" * (outline.kind == "minutes"), "\n".join(_topics(outline))]
    return "\n\n".join(filter(None, [*blocks, *sections(outline.sections)])) + "\n"


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _escape_inline(text))


def _escape_inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def sections(parts: Sequence[Section]) -> Iterator[str]:
    for section in parts:
        if section.heading:
            yield f"## {_escape_inline(section.heading)}"
        yield "\n".join(map(_quote, section.quotes)) or section.when_empty


def _bullet(bullet: Bullet) -> str:
    parts = [
        {None: "-", False: "- [ ]", True: "- [x]"}[bullet.done],
        bullet.owner and f"**{escape(bullet.owner)}**:",
        escape(bullet.marked),
        bullet.deadline and f"**Due:** {escape(bullet.deadline)}",
        bullet.source and f"*({_escape_inline(bullet.source)})*",
    ]
    return " ".join(filter(None, parts))


def _topics(outline: Outline) -> Iterator[str]:
    for row in outline.topics:
        time = f" ({row.time})" if row.time else ""
        if outline.kind == "minutes":
            yield f"{row.number}. {escape(row.title)}{time}"
        else:
            title = f"{row.number}. {escape(row.title)}".strip()
            yield f"- **{title}**{time}" + (f": {escape(', '.join(row.keywords))}" if row.keywords else "")


def _quote(quote: Quote) -> str:
    speaker = f"**{escape(quote.speaker)}**:" if quote.speaker else ""
    return "- " + " ".join(filter(None, [quote.time, speaker, escape(quote.marked)]))
