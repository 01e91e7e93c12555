"""The text of a Word document, read without trusting its archive or its XML."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from meetsum_core.common.printable import printable
from meetsum_core.errors import InputError
from meetsum_core.ingest import limits

ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # how a Word document starts
_ROW_END = "\0\n"  # XML cannot hold a NUL
_BODY = "word/document.xml"
_HEADING = re.compile(r"Title|(?:Heading|berschrift|Titre|Ttulo|Titolo|Kop)(\d)?")  # Word's names for styles
_IN_RUN = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HIDDEN = frozenset({"Fallback", "moveFrom", "del"})  # a second copy of a drawing, and tracked deletions
_NO_DOCUMENT = "is an archive, but no Word document. Unpack it, or save it as .docx or plain text."
_DAMAGE = (BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, ValueError, LookupError, OverflowError)


def word_text(data: bytes) -> str:
    """Table rows become tab-separated lines."""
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
