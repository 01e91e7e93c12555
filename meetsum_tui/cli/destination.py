"""Where a command's one document goes: stdout, or a file."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from meetsum_core import export
from meetsum_core.export.text import Terminal
from meetsum_tui.cli import console
from meetsum_tui.cli.options import OutputOptions


class Destination:
    def __init__(self, file: Path | None, format: str, *, force: bool, protect: Sequence[Path]) -> None:
        """A file that could not be saved is refused here, before the work is done."""
        self.format, self._file, self._force, self._protect = format, file, force, protect
        if file:
            export.check_target(file, force=force, protect=protect)

    @classmethod
    def of(cls, request: OutputOptions, protect: Sequence[Path]) -> Self:
        file = request.output_path()
        return cls(file, request.format_for(file), force=request.force, protect=protect)

    @property
    def terminal(self) -> Terminal | None:
        """The one that the document goes to, if any."""
        if self._file or not (sys.stdout and sys.stdout.isatty()):
            return None
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return Terminal(shutil.get_terminal_size().columns, colour=not plain)

    def send(self, text: str | bytes) -> None:
        if self._file:
            export.save(text, self._file, force=self._force, protect=self._protect)
            console.notice(f"Wrote {self._file}")
        else:
            console.emit(text, self.format)


def inputs(names: Iterable[str | Path | None]) -> list[Path]:
    """The files behind some arguments, which no output may replace."""
    paths = [Path("/dev/stdin" if name == "-" else name) for name in names if name]
    return paths + [path.with_suffix(".da-asr") for path in paths if path.suffix == ".da"]
