"""One page that needs no other file, no script and no network. A click on an item shows its lines."""

from itertools import groupby
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from meetsum_core.export.outline import Outline


def write(outline: Outline) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(
        Path(__file__).with_name("page.html.jinja").read_text(encoding="utf-8")
    )
    sections = [section for section in outline.sections if section.name != "transcript"]
    transcript = [q for part in outline.sections if part.name == "transcript" for (q,) in part.items]
    quotes = [quote for section in sections for item in section.items for quote in item]
    bullets = [bullet for listing in outline.listings for bullet in listing.bullets]
    spoken = [*transcript, *quotes, *(quote for bullet in bullets for quote in bullet.quote)]
    speakers = dict.fromkeys(quote.speaker for quote in spoken)
    page = template.render(
        outline=outline,
        sections=sections,
        turns=[list(turn) for _, turn in groupby(transcript, key=lambda quote: quote.speaker)],
        anchors={quote.index for quote in transcript},
        # Golden-angle steps keep neighbouring speakers' colours far apart.
        hues={speaker: (210 + place * 137) % 360 for place, speaker in enumerate(speakers)},
        quoted={quote.index for quote in (*quotes, *(bullet.key for bullet in bullets))},
    )
    return page + "\n"
