"""The meetings that the library offers."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from meetsum_core.common.printable import one_line
from meetsum_core.corpus import catalog, samples
from meetsum_core.ingest.audio.files import recordings_in
from meetsum_core.ingest.folders import transcripts_in
from meetsum_tui.browser.state import preferences

SAMPLES = "Samples"


@dataclass(frozen=True)
class Offer:
    group: str
    name: str
    note: str
    source: str


def offers() -> list[Offer]:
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
    return [*recent, *_in_this_folder(), *named]


def matching(offered: list[Offer], text: str) -> list[Offer]:
    """Those that hold every word of the text; and first, the file whose path the text is."""
    words = text.casefold().split()
    found = [o for o in offered if all(word in f"{o.name} {o.group}".casefold() for word in words)]
    path = os.path.abspath(os.path.expanduser(text.strip()))  # noqa: PTH100, PTH111, as above
    if os.path.isfile(path) and all(offer.source != path for offer in found):  # noqa: PTH113
        found.insert(0, _file_offer("File", path))
    return found


def _corpus_offer(entry: catalog.Entry) -> Offer:
    state = "✓ downloaded" if entry.on_disk else "not downloaded"
    return Offer(f"{entry.corpus.upper()} corpus", entry.name, f"{entry.split:<7}  {state}", entry.name)


def _file_offer(group: str, path: str) -> Offer:
    return Offer(group, one_line(Path(path).name), one_line(str(Path(path).parent)), path)


def _in_this_folder() -> list[Offer]:
    """The newest first."""
    dated = []
    with suppress(OSError):
        for path in {*transcripts_in(Path.cwd()), *recordings_in(Path.cwd()).values()}:
            with suppress(OSError):
                dated.append((path.stat().st_mtime, path))
    return [
        Offer("This folder", one_line(path.name), f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}", str(path))
        for time, path in sorted(dated, key=lambda pair: (-pair[0], pair[1]))
    ]
