"""From bytes to text that is safe to print."""

import re
from pathlib import Path

from meetsum_core.common.printable import printable
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits

_MEDIA = (
    rb"RIFF....(WAVE|AVI )|ID3[\x02-\x04]|OggS\0|fLaC[\0\x80]|FORM....AIF|\0...ftyp|\x1aE\xdf\xa3"
    rb"|\xff[\xfb\xfa\xf3\xf2\xf1\xf9\xe3]|NIST_1A|0&\xb2u|#!AMR"
)
_ARCHIVE = rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|PK\x03\x04"
_NOT_TEXT = {
    rb"%PDF-": "is a PDF. Export it as .docx or plain text instead.",
    _MEDIA: "is audio or video, not text. Transcribe it first, with Whisper for example, and open that.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "is an image. Export the text as .docx or plain text instead.",
    rb"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as .docx or .csv.",
    rb"\{\\rtf": "is rich text (RTF). Save it as .docx or plain text.",
    _ARCHIVE: "is an archive or an Office file, not text. Unpack it, or save it as plain text.",
}


def load(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("is a folder. Name a file in it.")
        limits.check(size := path.stat().st_size, limits.MAX_BYTES, "bytes")
        with path.open("rb") as file:
            data = file.read(size + 1 if size else limits.MAX_BYTES + 1)  # a pipe states no size
        limits.check(len(data), limits.MAX_BYTES, "bytes")
        return data
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def decode(data: bytes) -> str:
    """Text with \\n for every kind of line end, and no control character but that and the tab."""
    from charset_normalizer import from_bytes

    for signature, message in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(message)
    # At this threshold short text full of accents passes, and another script taken for cp1252 does not.
    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(data, threshold=1.4, cp_isolation=encodings, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)  # any bytes fit cp1252
    if match is None or str(match).count("\0") > len(data) / 10:
        raise InputError("is not text in a known encoding. Save it as UTF-8.")
    return printable(str(match))
