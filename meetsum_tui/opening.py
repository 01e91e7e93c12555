"""The one place where a request reaches the library."""

from dataclasses import replace
from pathlib import Path

from meetsum_core.analysis import Analysis
from meetsum_core.common.jobs import Progress
from meetsum_core.ingest import read_text
from meetsum_core.ingest.audio.files import is_recording
from meetsum_core.ingest.glossaries import glossary_for, glossary_names
from meetsum_core.meeting import Arrivals
from meetsum_core.models import open_models
from meetsum_core.sources import Source, open_source
from meetsum_tui.request import OpenRequest, split_words


def open_meeting(
    request: OpenRequest, progress: Progress | None = None, arrivals: Arrivals | None = None
) -> tuple[Source, Analysis]:
    listed = [word for path in request.stop_word_files for word in split_words(read_text(path))]
    if progress:
        progress("Reading", 0, 0)
    models = open_models(request.models)
    recording = request.asr or Path(request.source)
    hints = glossary_names(recording.parent, request.glossary) if is_recording(recording) else ()
    source = open_source(
        request.source,
        asr=request.asr,
        nxt=request.nxt,
        progress=progress,
        models=models,
        encoding=request.encoding,
        as_is=request.as_is,
        speech=replace(request.speech, hints=hints),
        arrivals=arrivals,
    )
    chapters = source.chapters(request.topics)
    glossary = glossary_for(source.path.parent if source.path else Path(), request.glossary)
    kept_out = [*request.stop_words, *listed]
    return source, Analysis(
        source.meeting, chapters=chapters, stop_words=kept_out, models=models, glossary=glossary
    )
