"""Markdown in which whatever was said stays text."""

import re
from collections.abc import Iterator, Sequence

from meetsum_core.export.outline import Outline, Quote, Section

# Only what could start markup is escaped, so that the source reads well too: [laugh] is no link by itself.
_MARKUP = re.compile(
    r"""[\\`*~<] | (?<![^\W_])_ | _(?![^\W_]) | &(?=\#?\w+;) | (?<=\])[(:] | (?<!\d)\$(?!\d) | \#(?=\#*$)
    | ^[-+#>=] | ^\[(?=.\])""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")


def write(outline: Outline) -> str:
    blocks = [f"# {escape(outline.title)}", outline.facts, *(f"*{escape(note)}*" for note in outline.notes)]
    if outline.speakers:
        blocks.append(f"**Speakers:** {escape(', '.join(outline.speakers))}")
    if outline.topics:
        blocks += ["## Overview" * (outline.kind == "minutes"), "\n".join(_topics(outline))]
    return "\n\n".join(filter(None, [*blocks, *sections(outline.sections)])) + "\n"


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _escape_inline(text))


def _escape_inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def sections(parts: Sequence[Section]) -> Iterator[str]:
    for section in parts:
        if section.heading:
            yield f"## {_escape_inline(section.heading)}"
        items = ("- " + "  \n  ".join(map(_quote, item)) for item in section.items)
        yield "\n".join(items) or section.when_empty


def _topics(outline: Outline) -> Iterator[str]:
    for entry in outline.topics:
        keywords = ", ".join(entry.keywords if outline.kind == "keywords" else entry.further_keywords)
        time = f" ({entry.time})" if entry.time else ""
        title = f"{entry.number}. {escape(entry.topic.title)}".strip()
        row = f"- **{title}**{time}" + (f": {escape(keywords)}" if keywords else "")
        yield f"{row}  \n  {_quote(entry.best)}" if entry.best else row


def _quote(quote: Quote) -> str:
    speaker = f"**{escape(quote.speaker)}**:" if quote.speaker else ""
    remark = f"*({escape(quote.remark)})*" if quote.remark else ""
    return " ".join(filter(None, [quote.time, speaker, escape(quote.text), remark]))
