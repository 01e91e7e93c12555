"""Which files are recordings, and which recording goes with a transcript."""

import os
import re
from contextlib import suppress
from pathlib import Path

from meetsum_core.ingest.decoding import MEDIA

RECORDING_SUFFIXES = tuple(".wav .flac .m4a .mp3 .ogg .opus .aac .wma .aiff .mp4 .webm .mkv .mov".split())
# What Zoom adds to the name of each file of a meeting, or names them in the meeting's own folder.
_ZOOM = re.compile(r"_\d+x\d+$|^(audio|video|audio_only|zoom_)\d*$|^(meeting_saved_)?closed_caption$")


def is_recording(path: Path) -> bool:
    """By its content, or by its name where the start of the file is not text."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(512)
            is_named = path.suffix.lower() in RECORDING_SUFFIXES and b"\0" in head
            return is_named or re.match(MEDIA, head, re.DOTALL) is not None
    return False


def meeting_of(path: Path) -> str:
    """The same for call.mp4, call.vtt and call.en.vtt."""
    return _ZOOM.sub("", re.sub(r"\.(transcript|cc|[a-z]{2}(-[a-z]{2})?)$", "", path.stem.casefold()))


def recordings_in(folder: Path) -> dict[str, Path]:
    """One for each meeting: its sound alone rather than its video."""
    paths = (Path(entry) for entry in os.scandir(folder) if entry.is_file() and entry.name[0] != ".")
    found = [path for path in paths if path.suffix.lower() in RECORDING_SUFFIXES]
    found.sort(key=lambda path: -RECORDING_SUFFIXES.index(path.suffix.lower()))
    return {meeting_of(path): path for path in found}


def recording_for(path: Path) -> Path | None:
    """The file itself, or the recording beside a transcript."""
    with suppress(OSError):
        return path if is_recording(path) else recordings_in(path.parent).get(meeting_of(path))
    return None
