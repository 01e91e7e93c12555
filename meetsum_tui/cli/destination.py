"""Where a command's one document goes: stdout, or a file."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from meetsum_core.export.saving import check_target, save
from meetsum_core.export.text import Terminal
from meetsum_tui.cli import console
from meetsum_tui.cli.options import OutputOptions


class Destination:
    def __init__(self, request: OutputOptions, file: Path | None, protect: Sequence[Path]) -> None:
        """A file that could not be saved is refused here, before the work is done."""
        self.format = request.format_for(file)
        self._file, self._force, self._protect = file, request.force, protect
        self.terminal: Terminal | None = None  # the one that the document goes to
        if file:
            check_target(file, force=request.force, protect=protect)
        elif sys.stdout and sys.stdout.isatty():
            plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
            self.terminal = Terminal(shutil.get_terminal_size().columns, colour=not plain)

    def send(self, text: str | bytes) -> None:
        if self._file:
            save(text, self._file, force=self._force, protect=self._protect)
            console.notice(f"Wrote {self._file}")
        else:
            console.emit(text, self.format)
