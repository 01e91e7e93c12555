"""One page that needs no other file, no script and no network. A click on an item shows its lines."""

from itertools import groupby
from pathlib import Path

from jinja2 import StrictUndefined, Template

from meetsum_core.export.outline import Outline


def write(outline: Outline) -> str:
    sections = [section for section in outline.sections if section.name != "transcript"]
    transcript = [q for part in outline.sections if part.name == "transcript" for q in part.quotes]
    quotes = [quote for section in sections for quote in section.quotes]
    bullets = [bullet for listing in outline.listings for bullet in listing.bullets]
    spoken = [*transcript, *quotes, *(quote for bullet in bullets for quote in bullet.quote)]
    speakers = dict.fromkeys(quote.speaker for quote in spoken)
    return fill(
        Path(__file__).with_name("page.html.jinja"),
        outline=outline,
        sections=sections,
        turns=[list(turn) for _, turn in groupby(transcript, key=lambda quote: quote.speaker)],
        anchors={quote.index for quote in transcript},
        # Golden-angle steps keep neighbouring speakers' colours far apart.
        hues={speaker: (210 + place * 137) % 360 for place, speaker in enumerate(speakers)},
        quoted={quote.index for quote in (*quotes, *(bullet.key for bullet in bullets))},
    )


def fill(template: Path, **values: object) -> str:
    """Every value is escaped."""
    source = template.read_text(encoding="utf-8")
    page: Template = Template(source, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return page.render(values) + "\n"
