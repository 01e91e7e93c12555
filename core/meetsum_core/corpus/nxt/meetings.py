"""A meeting's dialogue acts and written minutes, with the ids and spelling of the .da files."""

from collections import defaultdict
from difflib import get_close_matches
from pathlib import Path
from xml.etree.ElementTree import Element

from meetsum_core.annotations import Annotations, MinuteSentence, Passage, Reference
from meetsum_core.corpus.nxt.archive import ID, POINTER, NxtArchive, meeting_names, seconds
from meetsum_core.corpus.nxt.topics import chapters_in
from meetsum_core.errors import InputError
from meetsum_core.ingest.formats.da_spelling import human_spelling
from meetsum_core.meeting import Meeting, Utterance

# ICSI's and AMI's dialogue acts; then the transcribers' segments, for a meeting that has none.
_UNIT_LAYERS = ("dialogue-acts", "dialog-act", "segs", "segments")


def read_nxt_meeting(path: Path, name: str) -> tuple[Meeting, Annotations | None]:
    archive, name = NxtArchive(path), _official_name(path, name)
    meeting = Meeting(name, _utterances(archive, name))
    references = _references(archive, meeting)
    chapters = chapters_in(archive, meeting)
    ends = [chapter.first for chapter in chapters[1:]] + [len(meeting.utterances)]
    topics = tuple(
        Passage(chapter.title or "untitled", ((chapter.first, end - 1),))
        for chapter, end in zip(chapters, ends, strict=False)
    )
    return meeting, Annotations("corpus annotators", references, topics) if references or topics else None


def _official_name(path: Path, name: str) -> str:
    known = {other.lower(): other for other in meeting_names(path)}
    if name.lower() not in known:
        nearest = [known[match] for match in get_close_matches(name.lower(), known, n=4, cutoff=0)]
        raise InputError(f"{path} holds no meeting named {name!r}; nearest: {', '.join(nearest)}")
    return known[name.lower()]


def _utterances(archive: NxtArchive, name: str) -> tuple[Utterance, ...]:
    channels = next(filter(None, (archive.channels(name, layer) for layer in _UNIT_LAYERS)), {})
    units = [
        (letter, unit, archive.children(unit))
        for letter, file in channels.items()
        for unit in archive.root(file)
    ]
    texts = human_spelling([" ".join(map(_token, words)) for _, _, words in units])
    if not any(texts):
        raise InputError(f"{name} in {archive.path} holds no speech")
    utterances = [
        Utterance(unit.get(ID, str(number)), text, letter, *_times(unit, words))
        for number, ((letter, unit, words), text) in enumerate(zip(units, texts, strict=True))
    ]
    return _in_time_order(utterances)


def _token(word: Element) -> str:
    if word.tag == "w":
        return " ".join((word.text or "").split())
    return "{disfmarker}" if word.tag == "disfmarker" else ""


def _times(unit: Element, words: list[Element]) -> tuple[float | None, float | None]:
    starts = (seconds(element, "starttime") for element in (unit, *words))
    ends = (seconds(element, "endtime") for element in (unit, *reversed(words)))
    start, end = (next((time for time in times if time is not None), None) for times in (starts, ends))
    return start, end


def _in_time_order(utterances: list[Utterance]) -> tuple[Utterance, ...]:
    """An utterance without a time stays behind the one before it on its channel."""
    latest: dict[str | None, float] = {}

    def start(utterance: Utterance) -> float:
        if utterance.start is not None:
            latest[utterance.speaker] = utterance.start
        return latest.get(utterance.speaker, 0.0)

    return tuple(sorted(utterances, key=start))


def _references(archive: NxtArchive, meeting: Meeting) -> tuple[Reference, ...]:
    minutes_file, links_file = f"{meeting.name}.abssumm.xml", f"{meeting.name}.summlink.xml"
    if minutes_file not in archive or links_file not in archive:
        return ()
    positions = {utterance.id: index for index, utterance in enumerate(meeting.utterances)}
    links: defaultdict[str, set[int]] = defaultdict(set)
    for link in archive.root(links_file):
        ends = {
            pointer.get("role"): [element.attrib[ID] for element in archive.follow(pointer)]
            for pointer in link.findall(POINTER)
        }
        for sentence_id in ends.get("abstractive", ()):
            links[sentence_id].update(
                positions[id_] for id_ in ends.get("extractive", ()) if id_ in positions
            )
    sentences = (
        MinuteSentence(section.tag, (sentence.text or "").strip(), tuple(sorted(links[sentence.get(ID, "")])))
        for section in archive.root(minutes_file)
        for sentence in section
    )
    reference = Reference("annotator", tuple(sentence for sentence in sentences if not sentence.is_blank))
    return (reference,) if reference.utterances else ()
