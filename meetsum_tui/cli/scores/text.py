from collections.abc import Sequence
from io import StringIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from meetsum_core.export.text import Terminal
from meetsum_tui.cli.scores.grids import Grid

_PIPE_WIDTH = 1000  # a pipe gets every row and note on one line


def write(grids: Sequence[Grid], terminal: Terminal | None) -> str:
    buffer = StringIO()
    colour = bool(terminal and terminal.colour)
    console = Console(
        file=buffer,
        width=terminal.width if terminal else _PIPE_WIDTH,
        force_terminal=colour,
        color_system="standard" if colour else None,
    )
    for grid in grids:
        console.print(Text(grid.title, "bold"))
        if grid.rows:
            table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            for heading in grid.header:
                table.add_column(Text(heading), overflow="fold")
            for row in grid.rows:
                table.add_row(*map(Text, row))
            console.print(table)
        if grid.plot:
            console.print(Text(f"\n{grid.plot}"), no_wrap=True, overflow="crop")
        for note in grid.notes:
            console.print(Text(note, "yellow" if note.startswith(("Contradicted", "Not ")) else "dim"))
        console.print()
    return "\n".join(line.rstrip() for line in buffer.getvalue().rstrip().split("\n")) + "\n"
