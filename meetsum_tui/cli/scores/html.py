from collections.abc import Sequence
from pathlib import Path

from jinja2 import StrictUndefined, Template

from meetsum_tui.cli.scores.grids import Grid


def write(grids: Sequence[Grid], title: str) -> str:
    source = Path(__file__).with_name("page.html.jinja").read_text(encoding="utf-8")
    template: Template = Template(source, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return template.render(grids=grids, title=title) + "\n"
