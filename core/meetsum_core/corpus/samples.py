"""The invented meetings that come with the package."""

import json
from dataclasses import replace
from pathlib import Path

from meetsum_core.annotations import Annotations, MinuteSentence, Passage, Reference
from meetsum_core.ingest import read_file
from meetsum_core.ingest.attach import attach_asr
from meetsum_core.meeting import Meeting

MAIN = "orchard-planning"
_IN_WHEEL = Path(__file__).parents[1] / "sample_data"
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "sample_data"


def names() -> list[str]:
    return sorted((path.stem for path in FOLDER.glob("*.tsv")), key=lambda name: (name != MAIN, name))


def read_meeting(name: str) -> Meeting:
    meeting = attach_asr(read_file(FOLDER / f"{name}.tsv"), read_file(FOLDER / f"{name}.nbest"))
    asr = meeting.asr and replace(meeting.asr, origin="real recognizer output on synthetic speech")
    return replace(meeting, name=name, asr=asr)


def read_annotations(name: str, meeting: Meeting) -> Annotations:
    document = json.loads((FOLDER / f"{name}.references.json").read_bytes())
    at = {utterance.id: index for index, utterance in enumerate(meeting.utterances)}
    references = []
    for reference in document["references"]:
        minutes = (
            MinuteSentence(sentence["section"], sentence["text"], tuple(at[id_] for id_ in sentence["links"]))
            for sentence in reference["minutes"]
        )
        references.append(Reference(reference["annotator"], tuple(minutes)))
    topics = (Passage(t["title"], ((at[t["first"]], at[t["last"]]),)) for t in document["topics"])
    questions = (
        Passage(q["text"], tuple((at[a], at[b]) for a, b in q["spans"])) for q in document["questions"]
    )
    return Annotations(document["labelled_by"], tuple(references), tuple(topics), tuple(questions))
