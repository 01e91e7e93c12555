"""The archive for the commands and the browser alike: which sources it takes, and how each is read."""

import os
from dataclasses import replace
from pathlib import Path

from meetsum_core.archive.keeping import Needs
from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError
from meetsum_core.ingest.folders import is_export
from meetsum_core.models import open_models
from meetsum_core.store.cache import digest, file_state
from meetsum_core.store.index import IndexEntry
from meetsum_tui import __version__
from meetsum_tui.request import OpenRequest


def needs_of(request: OpenRequest, *, with_models: bool) -> Needs:
    beside = [file_state(path) for path in (request.asr, request.nxt) if path]
    reading = __version__, request.settings.transcript, request.encoding, request.as_is, request.speech
    models = open_models(request.models)
    parts = " ".join(file_state(models.path(part)) for part in ("encoder", "minutes", "topics", "keywords"))
    return Needs(repr((*reading, *beside)), digest(parts) if with_models else None, glossary=request.glossary)


def read_source(
    request: OpenRequest, needs: Needs, source: str, progress: Progress | None = None
) -> IndexEntry | str:
    """A file that was not named but found in a folder is passed over if this program wrote it."""
    # An index that is up to date needs none of the readers or models.
    from meetsum_core.archive.reading import read_entry
    from meetsum_tui.opening import open_meeting

    if source not in needs.named and os.path.isfile(source) and is_export(Path(source)):  # noqa: PTH113
        return ""
    try:
        _, analysis = open_meeting(replace(request, source=source), progress)
    except InputError as error:
        if source in needs.named:
            raise
        return str(error) if Path(source).name in str(error) else f"{source}: {error}"
    return read_entry(analysis, request.settings.transcript, needs, progress)
