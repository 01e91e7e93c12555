"""Text with roles, such as "bold warning", that the theme turns into styles. Nothing is parsed as markup.

A role that starts with @ names what a click on the text does.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]  # text, roles
Row = tuple[Span, ...]
Mark = tuple[int, int, str]  # start, end, roles

_EIGHTHS = " ▏▎▍▌▋▊▉"


def styled(text: str, roles: str = "") -> Row:
    """A row of one span; without text, an empty row."""
    return ((text, roles),) if text else ()


def shaded(row: Row, role: str) -> Row:
    """With one more role throughout, under each span's own."""
    return tuple((text, f"{role} {roles}") for text, roles in row)


def width_of(row: Row) -> int:
    return sum(cell_len(text) for text, _ in row)


def fit(row: Row, width: int, fill: Span = (" ", "")) -> Row:
    """Exactly `width` cells: filled up, or cut with an ellipsis."""
    spare = width - width_of(row)
    if spare >= 0:
        return (*row, (fill[0] * spare, fill[1])) if spare else row
    kept: list[Span] = []
    for text, roles in row if width > 0 else ():
        if cell_len(text) >= width:
            return (*kept, (set_cell_size(text, width - 1) + "…", roles))
        kept.append((text, roles))
        width -= cell_len(text)
    return ()


def spread(left: Row, right: Row, width: int, fill: Span = (" ", "")) -> Row:
    """`right` at the right edge. Where both do not fit, `left` is cut."""
    room = width - width_of(right)
    return (*fit(left, room, fill), *right) if room >= 0 else fit(right, width)


def joined(parts: Iterable[Row], between: Span = (" · ", "faint")) -> Row:
    return tuple(span for part in parts if part for span in (between, *part))[1:]


def marked(text: str, roles: str, marks: Sequence[Mark]) -> Row:
    """Text whose stretches have further roles. Marks may overlap."""
    added: dict[int, str] = {}
    cuts = sorted({0, len(text), *(edge for start, end, _ in marks for edge in (start, end))})
    following = dict(pairwise(cuts))
    for start, end, role in marks:
        while start < end:
            added[start] = f"{added.get(start, '')} {role}"
            start = following[start]
    return tuple((text[start:end], roles + added.get(start, "")) for start, end in following.items())


@lru_cache(maxsize=2048)
def wrap(row: Row, width: int) -> tuple[Row, ...]:
    """At least one row, each exactly `width` cells."""
    rows: list[Row] = []
    place = offset = 0  # the first span that reaches into the line, and where that span starts
    for start, end in _lines("".join(text for text, _ in row), max(width, 2)):
        line: list[Span] = []
        while place < len(row) and offset < end:
            text, roles = row[place]
            line.append((text[max(start - offset, 0) : end - offset], roles))
            if offset + len(text) > end:
                break
            place, offset = place + 1, offset + len(text)
        rows.append(fit(tuple(line), width))
    return tuple(rows)


def hanging(lead: Row, rows: Iterable[Row]) -> list[Row]:
    """`lead` stands before the first row, and the others are indented to match."""
    indent = fit((), width_of(lead))
    return [(*(indent if n else lead), *row) for n, row in enumerate(rows)]


def bar(share: float, width: int) -> str:
    whole, part = divmod(round(max(0.0, min(share, 1.0)) * width * 8), 8)
    return ("█" * whole + _EIGHTHS[part].strip()).ljust(width)


def _lines(text: str, width: int) -> Iterator[tuple[int, int]]:
    start = 0
    while True:
        ahead = text[start : start + width]
        end = start + (len(ahead) if cell_len(ahead) <= width else max(len(chop_cells(ahead, width)[0]), 1))
        if end >= len(text):
            yield start, len(text)
            return
        space = text.rfind(" ", start + 1, end + 1)
        # Scripts of wide characters break anywhere.
        if space < 0 or cell_len(text[end]) > 1:
            yield start, end
            start = end
        else:
            yield start, space
            start = space + 1
