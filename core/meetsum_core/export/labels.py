"""What a reader has marked, as a labels file. A suggestion that they never accepted is no label."""

import msgspec

from meetsum_core.corpus.labels import LabelledItem, LabelledTopic, Labels
from meetsum_core.export.briefs import brief_of
from meetsum_core.meeting import Meeting
from meetsum_core.results import Item, Kind
from meetsum_core.view import View

_MOST_LINES = 6


def write(view: View, as_read: Meeting) -> str:
    """Lines are numbered as in `as_read`, the file before any repair, which is what training reads."""
    places = {said.id: number for number, said in enumerate(as_read.utterances, 1)}
    same = len(as_read.utterances) == len(view.meeting.utterances)
    numbers = [n if same else places[said.id] for n, said in enumerate(view.meeting.utterances, 1)]

    def labelled(items: tuple[Item, ...]) -> tuple[LabelledItem, ...]:
        return tuple(
            LabelledItem(
                brief_of(view, item).text,
                tuple(dict.fromkeys(numbers[line.index] for line in (item.line, *item.quote)))[:_MOST_LINES],
                item.owner,
                item.due,
                numbers[item.withdrawn_by.index] if item.withdrawn_by else None,
            )
            for item in items
            if item.line.index in view.curation.items
        )

    sections = {kind.section: labelled(view.minutes.of(kind)) for kind in Kind}
    pins = sorted(view.curation.pinned - view.curation.items.keys())
    sections["points"] += tuple(LabelledItem(view.texts[index], (numbers[index],)) for index in pins)
    topics = (LabelledTopic(numbers[topic.first] if topic.first else 1, topic.title) for topic in view.topics)
    labels = Labels("user", "", tuple(topics), withdrawn=labelled(view.minutes.withdrawn), **sections)  # type: ignore[arg-type]
    document = msgspec.to_builtins(labels)
    for action in document["actions"]:
        action |= {"owner": action.get("owner"), "due": action.get("due")}
    return msgspec.json.format(msgspec.json.encode(document), indent=1).decode() + "\n"
