"""From bytes to text that is safe to print: in the likeliest encoding, or out of a Word document."""

import codecs
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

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

ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # how a Word document starts
_ROW_END = "\0\n"  # XML cannot hold a NUL
_BODY = "word/document.xml"
_HEADING = re.compile(r"Title|(?:Heading|berschrift|Titre|Ttulo|Titolo|Kop)(\d)?")  # Word's names for styles
_IN_RUN = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HIDDEN = frozenset({"Fallback", "moveFrom", "del"})  # a second copy of a drawing, and tracked deletions
_NO_DOCUMENT = "is an archive, but no Word document. Unpack it, or save it as .docx or plain text."
_DAMAGE = (BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, ValueError, LookupError, OverflowError)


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


def word_text(data: bytes) -> str:
    """Of a Word document. Table rows become tab-separated lines."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" in archive.namelist():
                raise InputError("is an Excel workbook. Save the sheet as CSV.")
            if _BODY not in archive.namelist():
                raise InputError(_NO_DOCUMENT)
            limits.check(archive.getinfo(_BODY).file_size, limits.MAX_UNZIPPED_BYTES, "bytes")
            if archive.getinfo(_BODY).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile  # Word uses no other method, and the others unpack without bound
            with archive.open(_BODY) as body:
                return printable(_without_side_tables("".join(_body_text(body))))
    except DefusedXmlException:
        raise InputError("declares XML entities, which Word never does. Save it again from Word.") from None
    except _DAMAGE:
        raise InputError("is a damaged Word document or archive. Download or save it again.") from None


def _without_side_tables(text: str) -> str:
    """A small table beside the speech lists decisions or people."""
    lines = text.splitlines(keepends=True)
    rows = [line for line in lines if line.endswith(_ROW_END)]
    if 3 * sum(map(len, rows)) > len(text) or any(re.search(r"\d:\d\d", row) for row in rows[1:]):
        return text
    return "".join("\n" if line.endswith(_ROW_END) else line for line in lines)


def _body_text(body: IO[bytes]) -> Iterator[str]:
    path: list[str] = []
    hidden = cells = count = 0
    for event, element in iterparse(body, events=("start", "end"), forbid_dtd=True):
        tag = element.tag.rpartition("}")[2]
        step = 1 if event == "start" else -1
        hidden += step * (tag in _HIDDEN)
        cells += step * (tag == "tc")
        if event == "start":
            path.append(tag)
            limits.check(len(path), limits.MAX_XML_DEPTH, "levels of nesting")
            limits.check(count := count + 1, limits.MAX_XML_ELEMENTS, "XML elements")
            continue
        path.pop()
        if hidden:
            pass
        elif tag == "t":
            yield (element.text or "").replace("\t", " ") if cells else element.text or ""
        elif tag in _IN_RUN and path[-1:] == ["r"]:
            yield " " if cells else _IN_RUN[tag]
        elif tag == "pStyle" and not cells and (style := _HEADING.match("".join(element.attrib.values()))):
            yield "#" * min(int(style[1] or 0) + 1, 6) + " "
        elif tag in ("p", "tc", "tr"):
            yield {"p": " " if cells else "\n", "tc": "\t", "tr": _ROW_END}[tag]
        element.clear()
