from collections.abc import Iterator, Sequence

from meetsum_core.export.markdown import escape
from meetsum_tui.cli.scores.grids import Grid


def write(grids: Sequence[Grid], title: str) -> str:
    return "\n\n".join([f"# {title}", *(block for grid in grids for block in _blocks(grid))]) + "\n"


def _blocks(grid: Grid) -> Iterator[str]:
    yield f"## {escape(grid.title)}"
    if grid.rows:
        yield "\n".join([_row(grid.header), "|" + " --- |" * len(grid.header), *map(_row, grid.rows)])
    if grid.plot:
        yield f"```\n{grid.plot}\n```"
    if grid.notes:
        yield "\n".join(f"- {escape(note)}" for note in grid.notes)


def _row(cells: Sequence[str]) -> str:
    # A cell cannot start a list, so a leading sign needs no backslash.
    return "| " + " | ".join(escape(f" {cell}")[1:].replace("|", "\\|") for cell in cells) + " |"
