"""Opens whatever a user names: a corpus meeting, a sample, a file, or standard input."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from meetsum_core.annotations import Annotations
from meetsum_core.common.jobs import Progress
from meetsum_core.common.speech import SpeechOptions
from meetsum_core.corpus import catalog, da_files, samples
from meetsum_core.corpus.download import ensure_meetings
from meetsum_core.corpus.minutes_files import read_annotations
from meetsum_core.corpus.nxt import read_nxt_meeting
from meetsum_core.errors import InputError, nearest_names
from meetsum_core.ingest import read_agenda, read_bytes, read_file, read_text
from meetsum_core.ingest.attach import attach_asr
from meetsum_core.ingest.audio.files import is_recording
from meetsum_core.ingest.audio.reading import read_recording
from meetsum_core.ingest.formats.dialogue_acts import parse_meeting
from meetsum_core.ingest.repairs import repair
from meetsum_core.meeting import Arrivals, Chapter, Meeting
from meetsum_core.models import SHIPPED, Models
from meetsum_core.settings import METHODS


@dataclass(frozen=True)
class Source:
    """A meeting with its annotations kept apart, so that an Analysis never sees them."""

    kind: Literal["corpus", "sample", "file", "stdin"]
    meeting: Meeting
    path: Path | None = None
    # The annotations, or how to read them when they are first wanted.
    labels: Annotations | Callable[[], Annotations | None] | None = field(default=None, repr=False)

    @cached_property
    def annotations(self) -> Annotations | None:
        return self.labels() if callable(self.labels) else self.labels

    def was_trained_on(self, method: str, models: Models = SHIPPED) -> bool:
        """Whether the model of a built-in method has seen this meeting, which flatters its scores."""
        part = "mmr" if method == "mmr-pooled" else method
        name = self.path.stem if self.path and self.path.suffix == ".da" else self.meeting.name
        read = [part, "words", *["encoder"] * (part == "best")]
        return method in METHODS and any(name in models.fitted_on(part) for part in read)

    def chapters(self, topics: str) -> tuple[Chapter, ...] | None:
        """The topics that `--topics` names. None stands for the file's own, if any; () has them detected."""
        if topics in ("auto", "detect"):
            return None if topics == "auto" else ()
        if topics != "reference":
            if not os.path.exists(topics):  # noqa: PTH110, as in open_source
                raise InputError(
                    f"topics must be auto, detect, reference or a file of H:MM:SS Title lines, not {topics!r}"
                )
            return read_agenda(Path(topics), self.meeting)
        if not (self.annotations and self.annotations.topics):
            raise InputError(
                f"{self.meeting.name} has no reference topics; use --topics auto or an agenda file"
            )
        titles = {first: topic.text for topic in self.annotations.topics for first, _ in topic.spans}
        # Reference topics leave gaps: each runs on to the next, and the first takes in the opening.
        return tuple(Chapter(first if n else 0, titles[first]) for n, first in enumerate(sorted(titles)))


def open_source(
    name: str | Path,
    *,
    asr: str | Path | None = None,
    nxt: str | Path | None = None,
    progress: Progress | None = None,
    models: Models = SHIPPED,
    encoding: str | None = None,
    as_is: bool = False,
    speech: SpeechOptions | None = None,
    arrivals: Arrivals | None = None,
) -> Source:
    """`asr` attaches recognizer output; `nxt` is an official zip or folder to find corpus meetings in.

    A user's own transcript is repaired unless `as_is`; `Meeting.notices` says how.
    The source and `asr` may each be a recording, which is transcribed as `speech` says.
    """

    def read(path: Path, encoding: str | None = None) -> Meeting:
        if is_recording(path):
            return read_recording(path, speech or SpeechOptions(), progress, arrivals)
        return read_file(path, encoding)

    # Unlike Path's, os.path's tests answer False for a name that is too long or cannot be looked up.
    if name == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed; pipe a transcript into it, or name a file")
        source = Source("stdin", read_bytes(sys.stdin.buffer.read(), "standard input", encoding))
    elif isinstance(name, Path) or os.path.isfile(name):  # noqa: PTH113
        source = _on_disk("file", Path(name), read(Path(name), encoding), models)
    elif name.lower() in samples.names():
        meeting = samples.read_meeting(name.lower())
        source = Source("sample", meeting, None, partial(samples.read_annotations, name.lower(), meeting))
    elif nxt:
        meeting, annotations = read_nxt_meeting(Path(nxt), name)
        source = Source("corpus", meeting, None, annotations)
    elif entry := catalog.find(name):
        if not (catalog.own_data_folder() and entry.on_disk):
            ensure_meetings([entry], progress)
        source = _on_disk("corpus", entry.path(), parse_meeting(read_text(entry.path()), entry.name), models)
    elif os.path.exists(name):  # noqa: PTH110
        source = _on_disk("file", Path(name), read(Path(name), encoding), models)  # a pipe, or a folder
    else:
        raise InputError(_not_found(name))
    if source.kind in ("file", "stdin") and source.labels is None and not as_is:
        source = replace(source, meeting=repair(source.meeting))
    if source.kind == "file" and source.path:
        source = replace(source, meeting=replace(source.meeting, path=Path(os.path.realpath(source.path))))
    if asr is None:
        return source
    asr = Path(asr)
    if asr.suffix == ".da-asr" and asr.is_file():
        return replace(source, meeting=da_files.with_corpus_asr(source.meeting, asr, models))
    return replace(source, meeting=attach_asr(source.meeting, read(asr)))


def _on_disk(kind: Literal["corpus", "file"], path: Path, meeting: Meeting, models: Models) -> Source:
    """A .da file has its recognizer output and its annotations beside it."""
    if path.suffix != ".da":
        return Source(kind, meeting, path)
    with_asr = da_files.with_corpus_asr(meeting, path.with_suffix(".da-asr"), models)
    return Source(kind, with_asr, path, partial(read_annotations, path, meeting))


def _not_found(name: str) -> str:
    nearest = ", ".join(nearest_names(name, [*samples.names(), *(entry.name for entry in catalog.entries())]))
    hint = f"nearest: {nearest}" if nearest else f"try {samples.MAIN}, or see `meetsum-tui data list`"
    return f"no file, sample or corpus meeting is named {name!r}; {hint}"
