"""The theme and the recent meetings. Losing them is harmless, so a read-only home is no error."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from meetsum_core.common.files import write_atomically

_MOST_RECENT = 10


def theme() -> str | None:
    name = _read().get("theme")
    return name if isinstance(name, str) else None


def recent() -> list[str]:
    """Paths of files, and names of corpus meetings and samples, the latest first."""
    sources = _read().get("recent")
    return [source for source in sources if isinstance(source, str)] if isinstance(sources, list) else []


def remember(**changed: object) -> None:
    with suppress(OSError):
        write_atomically(_path(), json.dumps(_read() | changed, indent=2).encode(), 0o600)


def remember_opened(source: str) -> None:
    remember(recent=list(dict.fromkeys([source, *recent()]))[:_MOST_RECENT])


def _path() -> Path:
    return user_config_path("meetsum-tui", appauthor=False) / "browser.json"


def _read() -> dict[str, Any]:
    with suppress(OSError, ValueError):
        if isinstance(stored := json.loads(_path().read_bytes()), dict):
            return stored
    return {}
