"""Opens a recording. Only the first time needs the `audio` extra, and only then is it loaded."""

from dataclasses import replace
from hashlib import file_digest
from pathlib import Path

import msgspec

from meetsum_core.common.jobs import Progress
from meetsum_core.common.printable import one_line
from meetsum_core.common.speech import DEFAULT_MODEL, SpeechOptions
from meetsum_core.errors import InputError
from meetsum_core.ingest import date_of
from meetsum_core.ingest.assembly import assemble
from meetsum_core.ingest.segments import Segment
from meetsum_core.meeting import Arrivals, Meeting
from meetsum_core.store.cache import Cache, digest

# A kind of their own, so that nothing cheaper evicts them. An hour takes about a megabyte.
_TRANSCRIPTS = Cache("transcripts-1", 4 * 2**30)
_CONTENTS = Cache("recordings", 2**20)
_EXTRA = ("av", "ctranslate2", "huggingface_hub", "safetensors")


class _Transcription(msgspec.Struct):
    choices: tuple[str | None, str | None, int | None]  # the model, the language and the speakers
    segments: list[Segment]
    notices: tuple[str, ...]


def read_recording(
    path: Path, options: SpeechOptions, progress: Progress | None = None, arrivals: Arrivals | None = None
) -> Meeting:
    name, recognizer = one_line(path.name), options.recognizer
    report = progress or (lambda *_: None)
    own = type(recognizer)
    kind = recognizer if isinstance(recognizer, str) else f"{own.__module__}.{own.__qualname__}"
    key = digest(_content(path, name, report), kind)
    stored = _TRANSCRIPTS.get(key, name)
    last = msgspec.msgpack.decode(stored, type=_Transcription) if stored else None
    model, language, speakers = last.choices if last else (DEFAULT_MODEL, None, None)
    choices = options.model or model, options.language or language, options.speakers or speakers
    if last is None or choices != last.choices:
        try:
            from meetsum_core.ingest.audio.transcribing import transcribe
        except ModuleNotFoundError as error:
            if error.name not in _EXTRA:
                raise
            raise InputError(
                f"{name} is a recording, which needs the audio extra. In the folder that meetsum-tui "
                'was installed from, run: pip install ".[audio]"'
            ) from None
        options = replace(options, model=choices[0], language=choices[1], speakers=choices[2])
        last = _Transcription(choices, *transcribe(path, key, options, report, arrivals))
        _TRANSCRIPTS.put(key, name, msgspec.msgpack.encode(last))
    meeting = assemble(last.segments, name, recognized=True)
    return replace(meeting, date=date_of(path), notices=last.notices)


def is_transcribed(path: Path) -> bool:
    """Without reading the file, so a copy counts only once it has been opened."""
    content = _CONTENTS.get(_state(path), name := one_line(path.name))
    return bool(content and _TRANSCRIPTS.get(digest(content, SpeechOptions.recognizer), name))  # type: ignore[arg-type]


def _content(path: Path, name: str, progress: Progress) -> bytes:
    """A video takes seconds to hash, so that is done once for each state of the file."""
    if not (content := _CONTENTS.get(state := _state(path), name)):
        progress("Reading", 0, 0)
        with path.open("rb") as file:
            _CONTENTS.put(state, name, content := file_digest(file, "sha256").digest())
    return content


def _state(path: Path) -> str:
    status = path.stat()
    return digest(f"{path.resolve()} {status.st_ino} {status.st_size} {status.st_mtime_ns}")
