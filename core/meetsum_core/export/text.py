"""Plain text in aligned columns. The minutes are a page to read; the rest is wrapped only in a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from meetsum_core.export.outline import OVERVIEW_ENTRIES, Outline, Quote, Section

_BOLD, _DIM = "1", "2"
_COLOURS = ("36", "33", "32", "35", "34", "31")
_WIDEST_NAME_COLUMN = 22
_GLUE = "\0"  # for a space that no row ends at; no transcript keeps this character


@dataclass(frozen=True)
class Terminal:
    width: int
    colour: bool


_PAPER = Terminal(80, colour=False)


def write(outline: Outline, terminal: Terminal | None) -> str:
    page = Page(terminal or (_PAPER if outline.kind == "minutes" else None))
    blocks = [[page.paint(note, _DIM) for note in outline.notes]]
    if outline.kind == "minutes":
        blocks = [page.heading(outline) + blocks[0], list(page.overview(outline))]
    elif outline.kind == "keywords":
        blocks.append(list(page.keywords(outline)))
    return join([*blocks, *page.sections(outline.sections)])


def join(blocks: Iterable[Sequence[str]]) -> str:
    return "\n".join("\n".join(rows) + "\n" for rows in blocks if rows)


class Page:
    def __init__(self, terminal: Terminal | None) -> None:
        self._terminal = terminal
        self._screen = (terminal or _PAPER).width  # what the overview is cut to
        self._colours: dict[str, str] = {}

    def paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._terminal and self._terminal.colour and text else text

    def heading(self, outline: Outline) -> list[str]:
        title = self.paint(outline.title, _BOLD) + (f" ({outline.facts})" if outline.facts else "")
        speakers = ", ".join(speaker.replace(" ", _GLUE) for speaker in outline.speakers)
        return [title, *(row.replace(_GLUE, " ") for row in _wrap(speakers, self._screen, rows=2))]

    def overview(self, outline: Outline) -> Iterator[str]:
        labels = self._labels(outline)
        quote_rows = min(3, 2 * OVERVIEW_ENTRIES // max(len(labels), 1) - 1)
        for label, entry in zip(labels, outline.topics, strict=True):
            room, title = self._screen - len(label), entry.topic.title
            about = " | ".join(filter(None, [title, ", ".join(entry.further_keywords)]))
            about = "".join(_wrap(about, room, rows=1))
            yield self.paint(label, _DIM) + self.paint(about[: len(title)], _BOLD) + about[len(title) :]
            if best := entry.best:
                said = f"{best.speaker}: {best.text}" if best.speaker else best.text
                yield from (" " * len(label) + row for row in _wrap(said, room, quote_rows))

    def keywords(self, outline: Outline) -> Iterator[str]:
        for label, entry in zip(self._labels(outline), outline.topics, strict=True):
            yield self.paint(label, _DIM) + self.paint(entry.topic.title, _BOLD)
            if entry.keywords:
                yield " " * len(label) + self._hanging(", ".join(entry.keywords), len(label))

    def sections(self, sections: Sequence[Section]) -> Iterator[list[str]]:
        quotes = [quote for section in sections for item in section.items for quote in item]
        widths = (
            max((len(quote.time) for quote in quotes), default=0),
            min(max((_cells(quote.speaker or "") for quote in quotes), default=0), _WIDEST_NAME_COLUMN),
        )
        for section in sections:
            rows = [self.paint(section.heading, _BOLD)] if section.heading else []
            margin = "  " if section.heading else ""
            is_list = section.name not in ("summary", "transcript")
            for item in section.items:
                for place, quote in enumerate(item):
                    rows += self._quote(quote, "- " if is_list and not place else margin, *widths)
            yield rows if section.items or not section.when_empty else [*rows, margin + section.when_empty]

    def _quote(self, quote: Quote, margin: str, time_width: int, name_width: int) -> list[str]:
        lead, name = margin, quote.speaker or ""
        if time_width:
            lead += self.paint(quote.time.rjust(time_width), _DIM) + "  "
        if name_width:
            colour = self._colours.setdefault(name, _COLOURS[len(self._colours) % len(_COLOURS)])
            lead += self.paint(name, colour) + " " * (name_width - _cells(name)) + "  "
        indent = len(margin) + sum(width + 2 for width in (time_width, name_width) if width)
        text = self._hanging(quote.text, indent, overhang=max(0, _cells(name) - name_width))
        row = lead + (self.paint(text, _DIM) if quote.is_context else text)
        return [row, " " * indent + f"({quote.remark})"] if quote.remark else [row]

    def _hanging(self, text: str, indent: int, overhang: int = 0) -> str:
        if self._terminal is None:
            return text
        return ("\n" + " " * indent).join(_wrap(text, self._terminal.width - indent - overhang))

    def _labels(self, outline: Outline) -> list[str]:
        number = max((len(entry.number) for entry in outline.topics), default=0)
        time = max((len(entry.time) for entry in outline.topics), default=0)
        return [f"{e.number:>{number}}. " + (f"{e.time:>{time}}  " if time else "") for e in outline.topics]


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import width as cell_len

    return cell_len(text)


def _wrap(text: str, cells: int, rows: int | None = None) -> list[str]:
    characters = max(cells, 20) * len(text) // max(_cells(text), len(text), 1) or 1
    wrapped = textwrap.wrap(
        text[: (rows + 1) * characters] if rows else text, characters, break_on_hyphens=False
    )
    if rows and len(wrapped) > rows:
        last = " ".join(wrapped[rows - 1 :])[: characters - 3]
        return [*wrapped[: rows - 1], (last.rpartition(" ")[0] or last).rstrip(",| ") + "..."]
    return wrapped
