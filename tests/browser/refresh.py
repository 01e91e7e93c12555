"""Rewrites the snapshots and the pictures in docs/images: python tests/browser/refresh.py"""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from driving import browse, running

from meetsum_tui.browser.app import Browser

HERE = Path(__file__).resolve().parent
IMAGES = HERE.parents[1] / "docs" / "images"
PICTURES = {  # name: size, theme, keys
    "meeting": ((120, 34), "textual-dark", "] ] d d"),
    "side-by-side": ((160, 44), "textual-dark", "] ] n n v w"),
    "reference": ((140, 38), "textual-light", "r ] n"),
    "overview": ((100, 34), "textual-dark", "o"),
    "review": ((100, 28), "textual-dark", "V right right"),
    "plots": ((100, 28), "textual-dark", "v P"),
}


def save(name, reader):
    svg = reader.app.export_screenshot(simplify=True)
    # Without its web fonts, a picture makes no request.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "Menlo, Consolas, DejaVu Sans Mono, monospace")
    (IMAGES / f"{name}.svg").write_text(svg, encoding="utf-8")


async def take_pictures():
    async with running(Browser(), (80, 20)) as reader:
        save("library", reader)
    for name, (size, theme, keys) in PICTURES.items():
        async with browse(size=size) as reader:
            reader.app.theme = theme
            await reader.press(*keys.split())
            reader.screen.tell("")
            save(name, reader)


if __name__ == "__main__":
    command = [sys.executable, "-m", "pytest", "-q", str(HERE / "test_snapshots.py")]
    subprocess.run(command, env={**os.environ, "REFRESH_SNAPSHOTS": "1"}, check=True)
    with TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        os.environ.update(dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "MEETSUM_DATA"), home))
        os.chdir(home)
        asyncio.run(take_pictures())
        os.chdir(HERE)
