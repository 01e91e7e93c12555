"""JSON for programs. "text" is always the exact text; "clean" beside it is the reading without fillers."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from meetsum_core.export.briefs import brief_of, title_of, written_summary
from meetsum_core.export.outline import asr_label
from meetsum_core.ingest.formats.own_json import to_document
from meetsum_core.results import Item, Kind, Line, Topic, Written
from meetsum_core.text.cleaning import cleaner_for
from meetsum_core.view import View

Document = dict[str, Any]


def dump(document: object, indent: int | None = 2) -> str:
    text = json.dumps(document, ensure_ascii=False, indent=indent)
    # A path or a query can hold controls and undecodable bytes that json leaves as they are.
    return re.sub("[\x7f-\x9f\ud800-\udfff]", lambda odd: f"\\u{ord(odd[0]):04x}", text) + "\n"


def document(view: View, kind: str, clean: bool, written: Written | None = None) -> Document:
    if kind == "transcript":
        return _transcript(view, clean)
    parts = {"meeting": view.meeting.name, "settings": _settings(view), "asr": asr_label(view)}
    if kind == "keywords":
        return parts | {"topics": [_topic(view, topic) for topic in view.topics]}
    read = cleaner_for(view.document)
    summary = [line_fields(line, read) for line in view.summary]
    if kind == "summary":
        return parts | {"words": view.summary_words, "total_words": view.total_words, "summary": summary}
    lists = {each.section: view.minutes.of(each) for each in Kind}
    lists |= {"withdrawn": view.minutes.withdrawn, "candidates": view.minutes.candidates}
    titles = [title_of(view, topic, written) for topic in view.topics]
    return parts | {
        "title": view.meeting.title,
        "date": view.meeting.date and view.meeting.date.isoformat(),
        "speakers": list(map(asdict, view.speakers)),
        "topics": [
            _topic(view, topic)
            | {"title": title or topic.title, "written": bool(title)}
            | {"best": (best := view.best_line(topic)) and line_fields(best, read)}
            for topic, title in zip(view.topics, titles, strict=True)
        ],
        "summary": summary,
        "written_summary": [
            {"text": text, "quote": [line_fields(line, read) for line in lines]}
            for text, lines in written_summary(view, written)
        ],
        **{name: [item_fields(view, item, written) for item in items] for name, items in lists.items()},
    }


def _settings(view: View) -> Document:
    settings, size = view.settings, view.settings.size
    return {
        "method": settings.method,
        "norm": settings.norm,
        "nbest": view.depth,
        size.unit: size.amount if size.unit == "ratio" else int(size.amount),
        "transcript": settings.transcript,
        "about": settings.about,
        "top": settings.most_keywords,
        "keywords": settings.keywords,
    }


def line_fields(line: Line, clean: Callable[[str], str]) -> Document:
    return {
        "id": line.id,
        "speaker": line.speaker,
        "start": line.start,
        "end": line.end,
        "text": line.text,
        "score": line.score,
        "clean": clean(line.text),
        "hypothesis": line.hypothesis,
        "pinned": line.pinned,
    }


def item_fields(view: View, item: Item, written: Written | None = None) -> Document:
    brief, clean = brief_of(view, item, written), cleaner_for(view.document)
    return line_fields(item.line, clean) | {
        "owner": item.owner,
        "due": item.due,
        "quote": [line_fields(line, clean) for line in brief.quote],
        "kind": item.kind,
        "brief": brief.text,
        "written": brief.by_model or bool(item.wording),
        "topic": brief.topic and (title_of(view, brief.topic, written) or brief.topic.title),
        "done": item.done,
        "withdrawn_by": item.withdrawn_by and line_fields(item.withdrawn_by, clean),
    }


def _topic(view: View, topic: Topic) -> Document:
    utterances = view.meeting.utterances
    return {
        "title": topic.title,
        "first": utterances[topic.first].id,
        "last": utterances[topic.last].id,
        "start": topic.start,
        "end": topic.end,
        "keywords": [
            {"text": word.text, "score": word.score, "mentions": [utterances[at].id for at in word.mentions]}
            for word in topic.keywords
        ],
    }


def _transcript(view: View, clean: bool) -> Document:
    shown = tuple(
        replace(utterance, speaker=view.speaker(index), text=text)
        for index, (utterance, text) in enumerate(zip(view.meeting.utterances, view.texts, strict=True))
    )
    meeting = replace(view.meeting, utterances=shown, has_human=view.settings.transcript == "human")
    document: Document = to_document(meeting)
    for index in view.curation.dropped:
        document["utterances"][index]["dropped"] = True
    if clean:
        read = cleaner_for(view.document)
        for utterance in document["utterances"]:
            utterance["clean"] = read(utterance["text"])
    return document
