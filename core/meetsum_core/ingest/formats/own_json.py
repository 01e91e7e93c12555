"""The JSON that `transcript` prints, which reads back to the same meeting."""

import datetime
from dataclasses import asdict, replace
from itertools import starmap
from typing import Any

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest.assembly import from_rows
from meetsum_core.ingest.formats.json_fields import Fields, VendorObject, number, probability, seconds
from meetsum_core.ingest.nbest import recognition
from meetsum_core.meeting import MAX_DEPTH, Chapter, Hypothesis, Meeting, Utterance


class _Stated(VendorObject):
    title: str | None = None
    date: datetime.date | None = None
    chapters: tuple[Chapter, ...] = ()


def to_document(meeting: Meeting) -> dict[str, Any]:
    asr = meeting.asr
    lists = asr.lists if asr else [(Hypothesis(utterance.text),) for utterance in meeting.utterances]
    return {
        "name": meeting.name,
        "has_human": meeting.has_human,
        "asr": asr and {"origin": asr.origin, "derived": asr.derived, "depth": asr.depth},
        "title": meeting.title,
        "date": meeting.date and meeting.date.isoformat(),
        "chapters": [asdict(chapter) for chapter in meeting.chapters],
        "utterances": [
            {"id": u.id, "speaker": u.speaker, "start": u.start, "end": u.end, "text": u.text}
            | ({} if u.recording is None else {"recording": u.recording})
            | {"hypotheses": [_hypothesis_entry(hypothesis) for hypothesis in hypotheses]}
            for u, hypotheses in zip(meeting.utterances, lists, strict=True)
        ],
    }


def matches(document: object) -> bool:
    entries = document.get("utterances") if isinstance(document, dict) else None
    if not isinstance(entries, list) or not entries or not isinstance(entries[0], dict):
        return False
    return "hypotheses" in entries[0] or ({"id", "text"} <= entries[0].keys() and "words" not in entries[0])


def read(document: dict[str, Any], name: str) -> Meeting:
    meeting = _speech(document, name)
    if "has_human" not in document:  # another program's, in the same shape
        return meeting
    about = Fields({key: document.get(key) for key in ("title", "date", "chapters")}).typed(_Stated)
    count = len(meeting.utterances)
    titles = {c.first: c.title and one_line(c.title) for c in about.chapters if 0 <= c.first < count}
    chapters = tuple(starmap(Chapter, sorted(({0: None} | titles).items()))) if titles else ()
    return replace(meeting, title=about.title and one_line(about.title), date=about.date, chapters=chapters)


def _speech(document: dict[str, Any], name: str) -> Meeting:
    utterances, lists = [], []
    for position, entry in enumerate(document["utterances"], 1):
        try:
            label = Fields(entry).label
            span, text = (seconds(entry.get("start")), seconds(entry.get("end"))), _text(entry)
            utterances.append(Utterance(label("id") or "", text, label("speaker"), *span, label("recording")))
            heard = entry.get("hypotheses", [{"text": entry["text"]}])
            if not isinstance(heard, list | None):
                raise InputError("has hypotheses that are not a list")
            lists.append(tuple(map(_hypothesis, (heard or [])[:MAX_DEPTH])))
        except InputError as error:
            problem = f"is damaged: utterance {position} {error}. Correct it, or export it again."
            raise InputError(problem) from None
    meeting = from_rows(name, utterances)
    pairs = list(zip(utterances, lists, strict=True))
    if not isinstance(about := document.get("asr"), dict):
        if all(found == (Hypothesis(u.text),) for u, found in pairs) or not any(lists):  # they add nothing
            return meeting
        about = {}
    asr = recognition(lists, one_line(str(about.get("origin") or name)), about.get("derived") is True)
    if type(about.get("depth")) is int and asr.depth < about["depth"] <= MAX_DEPTH:
        asr = replace(asr, depth=about["depth"])
    differs = any(u.text != (found[0].text if found else "") for u, found in pairs)
    return replace(meeting, asr=asr, has_human=differs or document.get("has_human") is True)


def _hypothesis_entry(hypothesis: Hypothesis) -> dict[str, Any]:
    entry = {"text": hypothesis.text, "score": hypothesis.score}
    return entry if hypothesis.word_scores is None else entry | {"word_scores": list(hypothesis.word_scores)}


def _text(entry: object) -> str:
    if not isinstance(entry, dict) or not isinstance(entry.get("text"), str):
        raise InputError("has no text")
    return one_line(entry["text"])


def _hypothesis(entry: Any) -> Hypothesis:
    text, scores = _text(entry), entry.get("word_scores")
    if scores is not None:
        is_whole = isinstance(scores, list) and len(scores) == len(text.split())
        if not is_whole or not all(type(score) in (int, float) and 0 <= score <= 1 for score in scores):
            raise InputError("does not have one score from 0 to 1 for each word")
        scores = tuple(scores)
    return Hypothesis(text, probability(number(entry.get("score"))), scores)
