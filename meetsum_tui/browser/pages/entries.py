"""A page is a list of entries. The cursor stops on each, and an entry may lead to lines of the meeting."""

from dataclasses import dataclass
from typing import NamedTuple

from meetsum_tui.browser.spans import Row


class Paragraph(NamedTuple):
    text: Row = ()
    lead: Row = ()  # stands before the first row; the others are indented to match


@dataclass(frozen=True)
class Entry:
    body: tuple[Paragraph, ...]
    heading: tuple[Paragraph, ...] = ()
    targets: tuple[int, ...] = ()


@dataclass(frozen=True)
class Page:
    title: str
    entries: tuple[Entry, ...] = ()
    caption: str = ""
    empty_text: str = ""
    start: int | None = None  # the entry to bring into view

    @classmethod
    def of_text(cls, title: str, paragraphs: list[Paragraph], caption: str = "") -> "Page":
        return cls(title, tuple(Entry((paragraph,)) for paragraph in paragraphs), caption)


BLANK = Paragraph()


def plain(text: str, roles: str = "") -> Paragraph:
    return Paragraph(((text, roles),))


def heading(text: str) -> Paragraph:
    return plain(text, "bold primary")
