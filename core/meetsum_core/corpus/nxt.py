"""The official NXT downloads of both corpora, as a zip, an unpacked folder, or a folder of zips."""

import re
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from io import FileIO
from itertools import accumulate, pairwise
from pathlib import Path, PurePath, PurePosixPath
from string import ascii_uppercase
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile

from defusedxml import DefusedXmlException, ElementTree

from meetsum_core.annotations import Annotations, MinuteSentence, Passage, Reference
from meetsum_core.errors import InputError, nearest_names
from meetsum_core.ingest.formats.da_spelling import human_spelling
from meetsum_core.meeting import Chapter, Meeting, Utterance

WHERE_TO_GET = (
    "get ICSI_plus_NXT.zip or ami_public_manual_1.6.2.zip from https://groups.inf.ed.ac.uk/ami/ "
    "and name it with --nxt"
)
MAX_FILE_BYTES = 32 * 2**20  # the largest official file is under 3 MB

_ID, _CHILD, _POINTER = ("{http://nite.sourceforge.net/}" + name for name in ("id", "child", "pointer"))
_ID_CALL = re.compile(r"id\((.*)\)")
_FOLDERS = """words dialogueacts segments abstractive extractive corpusresources ontologies
    topics topicsegmentation galleytopics""".split()
_RESTRICTED = "AutomaticSpeechRecognition"  # its licence differs from the corpus's
_DEEPEST = 6
# ICSI's and AMI's dialogue acts; then the transcribers' segments, for a meeting that has none.
_UNIT_LAYERS = ("dialogue-acts", "dialog-act", "segs", "segments")
_GENDERS = {"m": "male", "f": "female"}

_Opener = Callable[[], IO[bytes]]


class Participant(NamedTuple):
    """None stands for what the corpus does not say."""

    id: str
    gender: str | None  # "male" or "female"
    native: bool | None  # speaker of English
    role: str | None  # ICSI's education, such as Professor or Grad; AMI's part in the scenario, such as PM


class _Download:
    """Parses files safely and follows their links. It keeps them, so make one for each meeting."""

    def __init__(self, path: Path) -> None:
        self.path, self.files = path, _index(path.resolve())
        self._roots: dict[str, Element] = {}
        self._numbered: dict[str, tuple[list[Element], dict[str, int]]] = {}

    def channels(self, meeting: str, *layers: str) -> dict[str, Element]:
        """Each channel's file by its letter, in the first of these layers that the meeting has."""
        for layer in layers:
            files = {letter: f"{meeting}.{letter}.{layer}.xml" for letter in ascii_uppercase}
            if found := {letter: self.root(file) for letter, file in files.items() if file in self.files}:
                return found
        return {}

    def root(self, file: str) -> Element:
        if file in self._roots:
            return self._roots[file]
        if file not in self.files:
            raise InputError(f"{self.path} lacks {file}; {WHERE_TO_GET}")
        try:
            with self.files[file]() as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
            if len(data) > MAX_FILE_BYTES:
                raise InputError(f"{file} in {self.path} is over the limit of {MAX_FILE_BYTES // 2**20} MB")
            return self._roots.setdefault(file, ElementTree.fromstring(data))
        except DefusedXmlException as error:
            raise InputError(f"{file} in {self.path} declares XML entities, which are not read") from error
        except (ParseError, BadZipFile, zlib.error, OSError, RuntimeError, LookupError, ValueError) as error:
            raise InputError(f"{file} in {self.path} cannot be read: {error}") from error

    def follow(self, parent: Element, links: str) -> Iterator[Element]:
        """What the links at an XPath name, each as `file#a`, `file#id(a)` or `file#id(a)..id(b)`."""
        for link in parent.findall(links):
            file, _, ids = link.get("href", "").partition("#")
            if file not in self._numbered:
                elements = [element for element in self.root(file).iter() if _ID in element.attrib]
                self._numbered[file] = elements, {each.attrib[_ID]: n for n, each in enumerate(elements)}
            elements, places = self._numbered[file]
            ends = [_ID_CALL.sub(r"\1", end) for end in ids.split("..")]
            # The official files hold a few links to elements that were later removed.
            if ends[0] in places and ends[-1] in places:
                yield from elements[places[ends[0]] : places[ends[-1]] + 1]


@lru_cache(maxsize=4)
def _index(path: Path) -> dict[str, _Opener]:
    if not path.exists():
        raise InputError(f"{path} does not exist; {WHERE_TO_GET}")
    files = {}
    try:
        for file, opener in _listing(path):
            in_place = file.parent.name.lower() in _FOLDERS or file.name == "speakers.xml"
            if in_place and _RESTRICTED not in file.parts:
                files[file.name] = opener
    except (BadZipFile, OSError) as error:
        raise InputError(f"{path} cannot be read as an NXT zip or folder: {error}") from error
    if not any(name.endswith(".words.xml") for name in files):
        raise InputError(f"{path} holds no NXT meetings; {WHERE_TO_GET}")
    return files


def _listing(path: Path) -> Iterator[tuple[PurePath, _Opener]]:
    for zipped in filter(is_zipfile, sorted(path.glob("*.zip"))) if path.is_dir() else [path]:
        archive = ZipFile(zipped)
        yield from ((PurePosixPath(name), partial(archive.open, name)) for name in archive.namelist())
    for depth in range(_DEEPEST):
        yield from ((file, partial(FileIO, file)) for file in sorted(path.glob("*/" * depth + "*.xml")))


def meeting_names(path: Path, layer: str = "words") -> list[str]:
    """The meetings that have a file of some layer."""
    files = _index(path.resolve())
    return sorted({file.partition(".")[0] for file in files if file.endswith(f".{layer}.xml")})


def galley_names(path: Path) -> list[str]:
    return meeting_names(path, "tops")


def read_nxt_meeting(path: Path, name: str) -> tuple[Meeting, Annotations | None]:
    """Its dialogue acts and written minutes have the ids and spelling of the .da files."""
    known = {other.lower(): other for other in meeting_names(path)}
    if name.lower() not in known:
        nearest = nearest_names(name, known.values(), cutoff=0)
        raise InputError(f"{path} holds no meeting named {name!r}; nearest: {', '.join(nearest)}")
    download, name = _Download(path), known[name.lower()]
    meeting = Meeting(name, _utterances(download, name))
    references = _references(download, meeting)
    chapters = _placed(_topic_starts(download, name), meeting)
    spans = pairwise([*(chapter.first for chapter in chapters), len(meeting.utterances)])
    titles = (chapter.title or "untitled" for chapter in chapters)
    topics = tuple(Passage(title, ((a, b - 1),)) for title, (a, b) in zip(titles, spans, strict=True))
    return meeting, Annotations("corpus annotators", references, topics) if references or topics else None


def _utterances(download: _Download, name: str) -> tuple[Utterance, ...]:
    """In order of time. One without a time stays behind the one before it on its channel."""
    channels = download.channels(name, *_UNIT_LAYERS).items()
    units = [(letter, unit, [*download.follow(unit, _CHILD)]) for letter, root in channels for unit in root]
    texts = human_spelling([" ".join(map(_token, words)) for _, _, words in units])
    if not any(texts):
        raise InputError(f"{name} in {download.path} holds no speech")
    latest: dict[str, float] = {}
    placed = {}
    for number, ((letter, unit, words), text) in enumerate(zip(units, texts, strict=True)):
        start, end = _time([unit, *words]), _time([unit, *reversed(words)], "endtime")
        latest[letter] = latest.get(letter, 0.0) if start is None else start
        placed[latest[letter], number] = Utterance(unit.get(_ID, str(number)), text, letter, start, end)
    return tuple(placed[key] for key in sorted(placed))


def _token(word: Element) -> str:
    if word.tag == "w":
        return " ".join((word.text or "").split())
    return "{disfmarker}" if word.tag == "disfmarker" else ""


def _time(elements: Iterable[Element], attribute: str = "starttime") -> float | None:
    """The first that is given: many are empty in the official files."""
    values = (element.get(attribute, "") for element in elements)
    return next((float(value) for value in values if value.replace(".", "", 1).isdecimal()), None)


def _references(download: _Download, meeting: Meeting) -> tuple[Reference, ...]:
    minutes_file, links_file = f"{meeting.name}.abssumm.xml", f"{meeting.name}.summlink.xml"
    if minutes_file not in download.files or links_file not in download.files:
        return ()
    positions = {utterance.id: index for index, utterance in enumerate(meeting.utterances)}
    links: defaultdict[Element, set[int]] = defaultdict(set)
    for link in download.root(links_file):
        ids = [unit.attrib[_ID] for unit in download.follow(link, f"{_POINTER}[@role='extractive']")]
        for sentence in download.follow(link, f"{_POINTER}[@role='abstractive']"):
            links[sentence].update(positions[id_] for id_ in ids if id_ in positions)
    sentences = (
        MinuteSentence(section.tag, (sentence.text or "").strip(), tuple(sorted(links[sentence])))
        for section in download.root(minutes_file)
        for sentence in section
    )
    reference = Reference("annotator", tuple(sentence for sentence in sentences if not sentence.is_blank))
    return (reference,) if reference.utterances else ()


def galley_chapters(path: Path, meeting: Meeting) -> tuple[Chapter, ...]:
    """The reference segmentation of 25 ICSI meetings, by three or more judges; empty for any other.

    The only titles are `cut` (chat before the meeting), `agenda` and `digits`.
    """
    download, file = _Download(path), f"{meeting.name}.tops.xml"
    tops = download.root(file) if file in download.files else ()
    return _placed(((_time([top]), top.get("type")) for top in tops), meeting)


def annotated_chapters(path: Path, meeting: Meeting) -> tuple[Chapter, ...]:
    """One annotator's titled topics, without their subtopics; empty for a meeting without any."""
    return _placed(_topic_starts(_Download(path), meeting.name), meeting)


def _topic_starts(download: _Download, name: str) -> Iterator[tuple[float | None, str | None]]:
    file = f"{name}.topic.xml"
    for topic in download.root(file).findall("topic") if file in download.files else ():
        kinds = (kind.get("name") for kind in download.follow(topic, _POINTER))
        title = topic.get("description") or topic.get("other_description") or next(kinds, None)
        yield _time(download.follow(topic, f".//{_CHILD}")), title


def _placed(starts: Iterable[tuple[float | None, str | None]], meeting: Meeting) -> tuple[Chapter, ...]:
    """By time, so that they fit a meeting however it was read. The first topic opens the meeting."""
    times = list(accumulate((utterance.start or 0.0 for utterance in meeting.utterances), max))
    titles = {bisect_left(times, time): title for time, title in starts if time is not None}
    firsts = sorted(first for first in titles if first < len(times))
    return tuple(Chapter(first if n else 0, titles[first]) for n, first in enumerate(firsts))


def read_participants(path: Path, name: str) -> dict[str, Participant]:
    """By channel letter, which is an utterance's speaker."""
    download = _Download(path)
    return dict(_icsi_seats(download, name)) or dict(_ami_seats(download, name))


def _icsi_seats(download: _Download, name: str) -> Iterator[tuple[str, Participant]]:
    for letter, units in download.channels(name, "dialogue-acts", "segs").items():
        tag = next((unit.get("participant") for unit in units), None)
        for form in download.root("speakers.xml"):
            if tag and form.get("tag") == tag:
                gender = _GENDERS.get(form.get("gender", "")[:1].lower())
                # A tag's second letter is e for a native speaker of English and n for any other.
                yield letter, Participant(tag, gender, tag[1:2] == "e", form.findtext("education"))


def _ami_seats(download: _Download, name: str) -> Iterator[tuple[str, Participant]]:
    if "meetings.xml" not in download.files:
        return
    forms = {form.get(_ID): form.attrib for form in download.root("participants.xml")}
    for meeting in download.root("meetings.xml"):
        for seat in meeting if meeting.get("observation") == name else ():
            form = forms.get(person := seat.get("global_name", ""), {})
            gender, language = _GENDERS.get(form.get("sex", "")[:1].lower()), form.get("native_language")
            native = "english" in language.lower() if language else None
            yield seat.get("nxt_agent", ""), Participant(person, gender, native, seat.get("role"))
