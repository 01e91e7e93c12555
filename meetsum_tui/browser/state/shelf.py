"""The meetings that the library offers."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import one_line
from meetsum_core.corpus import catalog, samples
from meetsum_core.ingest.audio.files import recordings_in
from meetsum_core.ingest.folders import transcripts_in
from meetsum_core.results import Line
from meetsum_core.store.index import Card
from meetsum_tui.browser.state import preferences

SAMPLES, SAID = "Samples", "What was said"


@dataclass(frozen=True)
class Offer:
    group: str
    name: str
    note: str
    source: str
    line: int | None = None  # where to open it

    def is_same(self, other: "Offer") -> bool:
        """Its note may have grown."""
        return (self.group, self.source, self.line) == (other.group, other.source, other.line)


def offers(cards: Mapping[str, Card]) -> list[Offer]:
    named = [Offer(SAMPLES, name, "invented; works offline", name) for name in samples.names()]
    named += map(_corpus_offer, catalog.entries())
    by_name = {offer.source: offer for offer in named}
    recent = [
        Offer("Recent", by_name[source].name, by_name[source].note, source)
        if source in by_name
        else _file_offer("Recent", source)
        for source in preferences.recent()
        if source in by_name or os.path.isfile(source)  # noqa: PTH113, since Path's raises for some names
    ]
    return [*recent, *_in_this_folder(cards), *named]


def matching(offered: list[Offer], text: str) -> list[Offer]:
    """Those that hold every word of the text; and first, the file whose path the text is."""
    words = text.casefold().split()
    found = [o for o in offered if all(word in f"{o.name} {o.group}".casefold() for word in words)]
    path = os.path.abspath(os.path.expanduser(text.strip()))  # noqa: PTH100, PTH111, as above
    if os.path.isfile(path) and all(offer.source != path for offer in found):  # noqa: PTH113
        found.insert(0, _file_offer("File", path))
    return found


def _corpus_offer(entry: catalog.CorpusEntry) -> Offer:
    state = "✓ downloaded" if entry.on_disk else "not downloaded"
    return Offer(f"{entry.corpus.upper()} corpus", entry.name, f"{entry.split:<7}  {state}", entry.name)


def _file_offer(group: str, path: str) -> Offer:
    return Offer(group, one_line(Path(path).name), one_line(str(Path(path).parent)), path)


def _in_this_folder(cards: Mapping[str, Card]) -> list[Offer]:
    """The newest first. A meeting that states no date goes by its file's."""
    listed: list[str] = []
    with suppress(OSError):
        listed += map(str, (*transcripts_in(Path.cwd()), *recordings_in(Path.cwd()).values()))
    dated = []
    for source in {*listed, *cards}:
        with suppress(OSError):
            card, changed = cards.get(source), datetime.fromtimestamp(Path(source).stat().st_mtime)
            day = (card and card.date) or changed.date()
            length = f"{round(card.duration / 60):>3} min" if card and card.duration else " " * 7
            note = f"{day}  {length}  {', '.join(card.subjects if card else ())}".rstrip()
            dated.append((-day.toordinal(), -changed.timestamp(), source, note))
    return [Offer("This folder", _name_here(source), note, source) for *_, source, note in sorted(dated)]


def of_line(source: str, line: Line) -> Offer:
    time = None if line.start is None else format_time(line.start)
    note = " ".join(filter(None, [time, line.speaker and f"{line.speaker}:", line.text]))
    return Offer(SAID, _name_here(source), note, source, line.index)


def _name_here(source: str) -> str:
    return one_line(os.path.relpath(source))
