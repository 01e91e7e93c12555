"""Where a command's one document goes: stdout, or a file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from meetsum_core import export
from meetsum_tui.cli import console

if TYPE_CHECKING:
    from meetsum_core.export.text import Terminal


class Destination:
    def __init__(self, file: Path | None, format: str, *, force: bool, protect: Sequence[Path]) -> None:
        """A file that could not be saved is refused here, before the work is done."""
        self.format, self._file, self._force, self._protect = format, file, force, protect
        if file:
            export.check_target(file, force=force, protect=protect)

    @property
    def terminal(self) -> Terminal | None:
        return None if self._file else console.terminal()

    def send(self, text: str) -> None:
        if self._file:
            export.save(text, self._file, force=self._force, protect=self._protect)
            console.notice(f"Wrote {self._file}")
        else:
            console.emit(text, self.format)


def inputs(names: Iterable[str | Path | None]) -> list[Path]:
    """The files behind some arguments, which no output may replace."""
    paths = [Path("/dev/stdin" if name == "-" else name) for name in names if name]
    return paths + [path.with_suffix(".da-asr") for path in paths if path.suffix == ".da"]
