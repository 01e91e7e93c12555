"""A page is a list of paragraphs. The cursor stops on those that lead to lines of the meeting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from meetsum_tui.browser.spans import Row, styled
from meetsum_tui.browser.state.session import Frame


class Paragraph(NamedTuple):
    text: Row = ()
    lead: Row = ()  # stands before the first row; the others are indented to match
    targets: tuple[int, ...] | None = None  # the cursor stops here unless this is None
    below: Row = ()  # further text, on a row of its own


@dataclass(frozen=True)
class Page:
    title: str
    paragraphs: Sequence[Paragraph] = ()
    caption: str = ""
    empty_text: str = ""
    start: int | None = None  # the entry to bring into view

    def entries(self) -> list[Sequence[Paragraph]]:
        """Each stop, after the paragraphs that lead up to it. Where there is none, each paragraph."""
        ends = [n for n, paragraph in enumerate(self.paragraphs, 1) if paragraph.targets is not None]
        cuts = [0, *ends] if ends else range(len(self.paragraphs) + 1)
        return [self.paragraphs[start:end] for start, end in pairwise(cuts)]


class Detail(NamedTuple):
    """What the detail pane shows. It is built anew for each frame, from the cursor's line and a width."""

    build: Callable[[Frame, int, int], Page]
    follows_cursor: bool = False


BLANK = Paragraph()


def plain(text: str, roles: str = "") -> Paragraph:
    return Paragraph(styled(text, roles))


def heading(text: str) -> Paragraph:
    return plain(text, "bold primary")


def begin_section(paragraphs: list[Paragraph], title: str) -> None:
    paragraphs += [BLANK, heading(title)] if paragraphs else [heading(title)]
