"""Makes questions of a meeting's labels: its own, its items and its topics' titles."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from meetsum_core.corpus.labels import Labels
from meetsum_core.evaluation.labelled import topics_of
from meetsum_core.meeting import Meeting
from meetsum_core.models import SHIPPED
from meetsum_core.results import Kind
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.words import tokenize
from meetsum_core.training.data import Lines, files_to_learn, is_real_training, lines_of, open_cases, team_of

# Most labelled questions without an answer are worded like these, and the wording must not give them away.
_ABOUT = ("{}", "What did they say about {}?", "What did they say about {}?", "Did they discuss {}?")
_OF_KIND = {
    Kind.DECISION: ("What did they decide about {}?", "What was decided about {}?", "What was agreed on {}?"),
    Kind.ACTION: ("Who is doing what about {}?", "What are the next steps for {}?"),
    Kind.PROBLEM: ("What is the problem with {}?", "What is still open about {}?"),
}


class Asked(NamedTuple):
    text: str
    lines: Lines  # that answer it; none if it was never said
    times: float  # how often it is shown
    span: Lines = ()  # further lines on its subject
    is_specific: bool = True  # no meeting of another team answers it


class Questioned(NamedTuple):
    team: str
    meeting: Meeting
    questions: list[Asked]


def gather_questions(folders: Sequence[Path], corpus_names: Sequence[str]) -> dict[str, Questioned]:
    """By meeting."""
    gathered = {}
    for file in files_to_learn(folders, by_encoder=False):
        meeting, times = file.meeting(), 5 if is_real_training(file) else 2.5
        asked = list(_of_labels(meeting, file.labels(meeting), times))
        gathered[file.name] = Questioned(team_of(file), meeting, asked)
    for case in open_cases(corpus_names, SHIPPED):
        if case.annotations.questions:
            asked = [Asked(q.text, lines_of(q), 4, is_specific=False) for q in case.annotations.questions]
            asked += [Asked(t.text, lines_of(t), 1, is_specific=False) for t in case.annotations.topics]
            gathered[case.name] = Questioned(case.name[:2], case.meeting, asked)
    return gathered


def _of_labels(meeting: Meeting, labels: Labels, times: float) -> Iterator[Asked]:
    """`times` is how often each of its own questions is shown."""
    chance = random.Random(meeting.name)
    yield from of_topics(labels, len(meeting.utterances), chance)
    for own in labels.questions:
        yield Asked(own.question, lines_of(own), times, is_specific=len(own.question.split()) > 7)
        yield Asked(" ".join(_keywords(own.question)), lines_of(own), times / 6, is_specific=False)
    for item in (item for kind in Kind for item in labels.of(kind)):
        words = _keywords(item.text)
        start = chance.randrange(max(1, len(words) - 3))
        some = chance.choice(_ABOUT).format(" ".join(words[start : start + chance.randint(2, 5)]))
        yield Asked(item.text, lines_of(item), 0.4)
        yield Asked(some, lines_of(item), 0.3, is_specific=False)


def of_topics(labels: Labels, length: int, chance: random.Random) -> Iterator[Asked]:
    lines_by_kind = {kind: [line for item in labels.of(kind) for line in lines_of(item)] for kind in Kind}
    for topic, span, _ in topics_of(labels, length):
        inside = {kind: tuple(line for line in lines_by_kind[kind] if line in span) for kind in Kind}
        title = topic.title if topic.title[1:2].isupper() else topic.title[:1].lower() + topic.title[1:]
        is_specific = len(title.split()) > 3
        if topic.business and (lines := sum(inside.values(), ())):
            yield Asked(chance.choice(_ABOUT).format(title), lines, 1.2, tuple(span), is_specific)
            for kind, wordings in _OF_KIND.items():
                if inside[kind]:
                    times = 1.2 if kind == Kind.DECISION else 0.3
                    yield Asked(chance.choice(wordings).format(title), inside[kind], times, (), is_specific)


def _keywords(text: str) -> list[str]:
    return [word for word in tokenize(text) if word not in FUNCTION_WORDS]
