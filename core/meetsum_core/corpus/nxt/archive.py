"""Finds NXT files by name, parses them safely, and follows the links between them."""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from io import FileIO
from pathlib import Path, PurePath, PurePosixPath
from typing import IO
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile

from defusedxml import DefusedXmlException, ElementTree

from meetsum_core.errors import InputError

WHERE_TO_GET = (
    "get ICSI_plus_NXT.zip or ami_public_manual_1.6.2.zip from https://groups.inf.ed.ac.uk/ami/ "
    "and name it with --nxt"
)
MAX_FILE_BYTES = 32 * 2**20  # the largest official file is under 3 MB
ID = "{http://nite.sourceforge.net/}id"
CHILD = "{http://nite.sourceforge.net/}child"
POINTER = "{http://nite.sourceforge.net/}pointer"

_FOLDERS = {
    *("words", "dialogueacts", "segments", "abstractive", "extractive", "corpusresources", "ontologies"),
    *("topics", "topicsegmentation", "galleytopics"),
}
_RESTRICTED = "AutomaticSpeechRecognition"  # its licence differs from the corpus's
_DEEPEST = 6
_ID_CALL = re.compile(r"id\((.*)\)")

_Opener = Callable[[], IO[bytes]]


class NxtArchive:
    """Keeps what it has parsed, so make one for each meeting."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._files = _index(path.resolve())
        self._roots: dict[str, Element] = {}
        self._numbered: dict[str, tuple[list[Element], dict[str, int]]] = {}

    def __contains__(self, file: str) -> bool:
        return file in self._files

    def channels(self, meeting: str, layer: str) -> dict[str, str]:
        """Each channel letter of a meeting that has a file of this layer, with that file's name."""
        files = {
            letter: f"{meeting}.{letter}.{layer}.xml" for letter in map(chr, range(ord("A"), ord("Z") + 1))
        }
        return {letter: file for letter, file in files.items() if file in self}

    def root(self, file: str) -> Element:
        if file not in self._roots:
            self._roots[file] = self._parse(file)
        return self._roots[file]

    def follow(self, link: Element) -> list[Element]:
        """The elements that a link names: `file#a`, `file#id(a)` or `file#id(a)..id(b)`."""
        file, _, ids = link.get("href", "").partition("#")
        if file not in self._numbered:
            elements = [element for element in self.root(file).iter() if ID in element.attrib]
            self._numbered[file] = elements, {element.attrib[ID]: n for n, element in enumerate(elements)}
        elements, places = self._numbered[file]
        ends = [places.get(_ID_CALL.sub(r"\1", end)) for end in ids.split("..")]
        first, last = ends[0], ends[-1]
        # The official files hold a few links to elements that were later removed.
        return [] if first is None or last is None else elements[first : last + 1]

    def children(self, element: Element) -> list[Element]:
        return [child for link in element.findall(CHILD) for child in self.follow(link)]

    def _parse(self, file: str) -> Element:
        if file not in self:
            raise InputError(f"{self.path} lacks {file}; {WHERE_TO_GET}")
        try:
            with self._files[file]() as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
            if len(data) > MAX_FILE_BYTES:
                raise InputError(f"{file} in {self.path} is over the limit of {MAX_FILE_BYTES // 2**20} MB")
            root: Element = ElementTree.fromstring(data)
        except DefusedXmlException as error:
            raise InputError(f"{file} in {self.path} declares XML entities, which are not read") from error
        except (ParseError, BadZipFile, zlib.error, OSError, RuntimeError, LookupError, ValueError) as error:
            raise InputError(f"{file} in {self.path} cannot be read: {error}") from error
        return root


def meeting_names(path: Path, layer: str = "words") -> list[str]:
    """The meetings that have a file of some layer."""
    files = _index(path.resolve())
    return sorted({file.partition(".")[0] for file in files if file.endswith(f".{layer}.xml")})


def seconds(element: Element, attribute: str) -> float | None:
    """Many times are empty in the official files."""
    value = element.get(attribute, "")
    return float(value) if value.replace(".", "", 1).isdecimal() else None


@lru_cache(maxsize=4)
def _index(path: Path) -> dict[str, _Opener]:
    if not path.exists():
        raise InputError(f"{path} does not exist; {WHERE_TO_GET}")
    try:
        files = {inner.name: opener for inner, opener in _listing(path) if _is_wanted(inner)}
    except (BadZipFile, OSError) as error:
        raise InputError(f"{path} cannot be read as an NXT zip or folder: {error}") from error
    if not any(file.endswith(".words.xml") for file in files):
        raise InputError(f"{path} holds no NXT meetings; {WHERE_TO_GET}")
    return files


def _listing(path: Path) -> Iterator[tuple[PurePath, _Opener]]:
    if not path.is_dir():
        archive = ZipFile(path)
        for name in archive.namelist():
            yield PurePosixPath(name), partial(archive.open, name)
        return
    for zipped in filter(is_zipfile, sorted(path.glob("*.zip"))):
        yield from _listing(zipped)
    for depth in range(_DEEPEST):
        for file in sorted(path.glob("*/" * depth + "*.xml")):
            yield file, partial(FileIO, file)


def _is_wanted(file: PurePath) -> bool:
    in_place = file.parent.name.lower() in _FOLDERS or file.name == "speakers.xml"
    return in_place and _RESTRICTED not in file.parts
