"""One page that needs no other file, no script and no network, with each quote linked into the transcript."""

from itertools import groupby
from pathlib import Path

from meetsum_core.export.outline import Outline


def write(outline: Outline) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(
        Path(__file__).with_name("page.html.jinja").read_text(encoding="utf-8")
    )
    transcript = outline.transcript()
    speakers = dict.fromkeys(quote.speaker for quote in transcript)
    sections = () if outline.kind == "transcript" else outline.sections
    return (
        template.render(
            outline=outline,
            sections=sections,
            turns=[list(turn) for _, turn in groupby(transcript, key=lambda quote: quote.speaker)],
            # Golden-angle steps keep neighbouring speakers' colours far apart.
            hues={speaker: (210 + place * 137) % 360 for place, speaker in enumerate(speakers)},
            quoted={
                q.index for section in sections for item in section.items for q in item if not q.is_context
            },
        )
        + "\n"
    )
