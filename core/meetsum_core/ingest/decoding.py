"""From bytes to text that is safe to print."""

import codecs
import re
from pathlib import Path

from meetsum_core.common.printable import counted, printable
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits

MEDIA = (
    rb"RIFF....(WAVE|AVI )|ID3[\x02-\x04]|OggS\0|fLaC[\0\x80]|FORM....AIF|\0...ftyp|\x1aE\xdf\xa3"
    rb"|\xff[\xfb\xfa\xf3\xf2\xf1\xf9\xe3]|NIST_1A|0&\xb2u|#!AMR"
)
_ARCHIVE = rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|PK\x03\x04"
_NOT_TEXT = {
    rb"%PDF-": "is a PDF. Export it as .docx or plain text instead.",
    MEDIA: "is audio or video, which cannot be read here. Give its file by name, as the source or as --asr.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "is an image. Export the text as .docx or plain text instead.",
    rb"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as .docx or .csv.",
    rb"\{\\rtf": "is rich text (RTF). Save it as .docx or plain text.",
    _ARCHIVE: "is an archive or an Office file, not text. Unpack it, or save it as plain text.",
}
_MOJIBAKE = re.compile("[ÂÃÄÅÐÑ][\x80-\xbf‚-…‘-„€™œŸš]|â€")  # UTF-8 that was once read as Windows-1252
_PRIORS: dict[str | None, float] = {"Windows-1252": 1.5}  # the commonest wins where a few letters must decide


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


def decode(data: bytes, encoding: str | None = None) -> tuple[str, tuple[str, ...], str]:
    """Text with \\n for every line end and no other control but the tab; what was guessed; its encoding."""
    for signature, message in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(message)
    notices = []
    if encoding is None:
        encoding = _likeliest_encoding(data)
        if not encoding.lower().startswith("utf"):
            notices.append(f"read as {encoding}; if letters look wrong, name the right one with --encoding")
    try:
        text = data.decode(encoding, "stray" if codecs.lookup(encoding).name == "utf-8" else "replace")
    except (LookupError, ValueError):
        problem = f"cannot be read as {encoding!r}. Name an encoding such as utf-8 or cp1250."
        raise InputError(problem) from None
    if lost := _faults(data, encoding):
        notices.append(f"{counted(lost, 'character')} may be wrong: not valid {encoding}")
    if not text.isascii() and _MOJIBAKE.search(text):
        from ftfy import fix_encoding

        mended = "\n".join(fix_encoding(x) if _MOJIBAKE.search(x) else x for x in text.split("\n"))
        if mended != text:
            text = mended
            notices.append("mended letters that another program had garbled, such as Ã© for é")
    return printable(text), tuple(notices), encoding


def _faults(data: bytes, encoding: str) -> int:
    return len(data.decode(encoding, "replace")) - len(data.decode(encoding, "ignore"))


def _stray_byte(error: UnicodeError) -> tuple[str, int]:
    """A lone byte amid UTF-8 was most likely typed in Windows-1252; a character that was cut is lost."""
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    is_lone = len(stray) == 1 and error.end < len(error.object)
    return stray.decode("cp1252", "replace") if is_lone else "\ufffd", error.end


codecs.register_error("stray", _stray_byte)


def _likeliest_encoding(data: bytes) -> str:
    """UTF-8 if most of what is not ASCII is well formed, which no other encoding manages."""
    text = data.decode("utf-8", "ignore")
    well_formed = 0 if text.isascii() else len(text) - len(text.encode("ascii", "ignore"))
    if data.count(0) <= len(data) / 10 and _faults(data, "utf-8") <= well_formed:
        return "utf-8"
    import chardet

    # Only the lines that tell, since an English meeting may have one foreign name after an hour.
    telling = data if b"\0" in data else b"\n".join(x for x in data.split(b"\n") if not x.isascii())
    guesses = chardet.detect_all(
        telling, ignore_threshold=True, prefer_superset=True, encoding_era=chardet.EncodingEra.MODERN_WEB
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _PRIORS.get(guess["encoding"], 1))
    if best["encoding"] is None:
        raise InputError("is not text in a known encoding. Save it as UTF-8.")
    return best["encoding"]
