"""Plain text in aligned columns. The minutes are a page to read; the rest is wrapped only in a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from unicodedata import combining, east_asian_width

from meetsum_core.export.outline import WRITTEN_MARK, Bullet, Listing, Outline, Quote, Section

BOLD, DIM = "1", "2"
_COLOURS = ("36", "33", "32", "35", "34", "31")
_WIDEST_NAME_COLUMN = 22
_WIDEST_RECAP = 100
_GLUE = "\0"  # for a space that no row ends at; no transcript keeps this character


@dataclass(frozen=True)
class Terminal:
    width: int
    colour: bool


_PAPER = Terminal(80, colour=False)


def write(outline: Outline, terminal: Terminal | None) -> str:
    is_recap = outline.kind == "minutes"
    page = TextPage(terminal or (_PAPER if is_recap else None))
    heading = page.heading(outline) if is_recap else [page.paint(note, DIM) for note in outline.notes]
    listings = map(page.listing, outline.listings)
    return join([heading, *listings, list(page.topics(outline)), *page.sections(outline.sections)])


def join(blocks: Iterable[Sequence[str]]) -> str:
    return "\n".join("\n".join(rows) + "\n" for rows in blocks if rows)


class TextPage:
    def __init__(self, terminal: Terminal | None) -> None:
        self._terminal = terminal
        self._width = min((terminal or _PAPER).width, _WIDEST_RECAP)
        self._colours: dict[str, str] = {}

    def paint(self, text: str, code: str) -> str:
        coloured = self._terminal and self._terminal.colour and text and code
        return f"\x1b[{code}m{text}\x1b[0m" if coloured else text

    def heading(self, outline: Outline) -> list[str]:
        speakers = ", ".join(speaker.replace(" ", _GLUE) for speaker in outline.speakers)
        facts = [outline.facts, speakers and f"Speakers: {speakers}", *outline.notes]
        rows = [self._flow("", (outline.title, BOLD)), *(self._flow("", (fact, DIM)) for fact in facts)]
        return [row for row in rows if row]

    def listing(self, listing: Listing) -> list[str]:
        rows = [self._bullet(bullet) for bullet in listing.bullets] or [f"  {listing.when_empty}"]
        return [self.paint(listing.heading, BOLD), *rows]

    def topics(self, outline: Outline) -> Iterator[str]:
        if outline.topics and outline.kind == "minutes":
            yield self.paint("Topics", BOLD)
        digits = len(str(len(outline.topics)))
        time_width = max((len(row.time) for row in outline.topics), default=0)
        for row in outline.topics:
            label = f"{row.number:>{digits}}. " + (f"{row.time:>{time_width}}  " if time_width else "")
            if outline.kind == "minutes":
                yield self._flow(label, (row.title, "")) or label
                continue
            yield self.paint(label, DIM) + self.paint(row.title, BOLD)
            if row.keywords:
                yield " " * len(label) + self._hanging(", ".join(row.keywords), len(label))

    def sections(self, sections: Sequence[Section]) -> Iterator[list[str]]:
        quotes = [quote for section in sections for quote in section.quotes]
        names = sorted(_cells(quote.speaker or "") for quote in quotes) or [0]
        # The column suits most names; a longer one pushes its own first row along, and no other.
        widest = min(_WIDEST_NAME_COLUMN, self._terminal.width // 5 if self._terminal else 99)
        fitting = [cells for cells in names if cells <= widest]
        widths = (max((len(quote.time) for quote in quotes), default=0), max([*fitting, min(names[-1], 2)]))
        for section in sections:
            rows = [self.paint(section.heading, BOLD)] if section.heading else []
            margin = "  " if section.heading else ""
            rows += [self._quote(quote, margin, *widths) for quote in section.quotes]
            yield rows if section.quotes or not section.when_empty else [*rows, margin + section.when_empty]

    def paragraph(self, lead: str, *parts: tuple[str, str]) -> str:
        """Wrapped only in a terminal."""
        plain = " ".join(text for text, _ in parts if text)
        return self._flow(lead, *parts) if self._terminal else lead + plain

    def _bullet(self, bullet: Bullet) -> str:
        return self._flow(
            {None: "- ", False: "[ ] ", True: "[x] "}[bullet.done],
            (f"{bullet.owner}:" if bullet.owner else "", BOLD),
            (bullet.marked.replace(f" {WRITTEN_MARK}", _GLUE + WRITTEN_MARK), ""),
            (f"Due:{_GLUE}{bullet.deadline}" if bullet.deadline else "", BOLD),
            (f"({bullet.source})" if bullet.source else "", DIM),
        )

    def _flow(self, lead: str, *parts: tuple[str, str]) -> str:
        """A paragraph that hangs from `lead`, each part in its own style."""
        plain = " ".join(text for text, _ in parts if text)
        styles = iter([style for text, style in parts for letter in text if letter != " "])
        rows = []
        for row in _wrap(plain, self._width - len(lead)):
            words = ((word, [next(styles) for _ in word][0]) for word in row.split(" ") if word)  # noqa: RUF015
            runs = groupby(words, key=lambda word: word[1])
            rows.append(" ".join(self.paint(" ".join(w for w, _ in run), style) for style, run in runs))
        return (lead * bool(rows) + ("\n" + " " * len(lead)).join(rows)).replace(_GLUE, " ")

    def _quote(self, quote: Quote, margin: str, time_width: int, name_width: int) -> str:
        lead, name = margin, quote.speaker or ""
        if time_width:
            lead += self.paint(quote.time.rjust(time_width), DIM) + "  "
        if name_width:
            colour = self._colours.setdefault(name, _COLOURS[len(self._colours) % len(_COLOURS)])
            lead += self.paint(name, colour) + " " * (name_width - _cells(name)) + "  "
        indent = len(margin) + sum(width + 2 for width in (time_width, name_width) if width)
        return lead + self._hanging(quote.marked, indent, overhang=max(0, _cells(name) - name_width))

    def _hanging(self, text: str, indent: int, overhang: int = 0) -> str:
        if self._terminal is None:
            return text
        return ("\n" + " " * indent).join(_wrap(text, self._terminal.width - indent, overhang))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(letter) else 1 + (east_asian_width(letter) in "WF") for letter in text)


def _wrap(text: str, cells: int, taken: int = 0) -> list[str]:
    """`taken` cells of the first row are filled already."""
    characters = max(cells, 20) * len(text) // max(_cells(text), len(text), 1) or 1
    if characters - taken < 20 and taken:
        return ["", *_wrap(text, cells)]
    rows = textwrap.wrap(text, characters, initial_indent=" " * taken, break_on_hyphens=False)
    return [row.lstrip(" ") for row in rows]
