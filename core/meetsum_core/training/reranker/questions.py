"""Makes questions of a meeting's labels: its own, its items and its topics' titles."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from meetsum_core.annotations import Annotations
from meetsum_core.corpus.labelled_folder import labelled_files
from meetsum_core.corpus.labels import Labels
from meetsum_core.meeting import Meeting
from meetsum_core.results import Kind
from meetsum_core.sources import open_source
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.words import tokenize
from meetsum_core.training.data import fitting_names
from meetsum_core.training.reranker.example import Asked, Questioned
from meetsum_core.training.splits import held_out_corpus_names, held_out_teams, is_real_training, team_of

# Most labelled questions without an answer are worded like these, and the wording must not give them away.
_ABOUT = ("{}", "What did they say about {}?", "What did they say about {}?", "Did they discuss {}?")
_OF_KIND = {
    Kind.DECISION: ("What did they decide about {}?", "What was decided about {}?", "What was agreed on {}?"),
    Kind.ACTION: ("Who is doing what about {}?", "What are the next steps for {}?"),
    Kind.PROBLEM: ("What is the problem with {}?", "What is still open about {}?"),
}


def gather_questions(folders: Sequence[Path], *, with_corpora: bool) -> dict[str, Questioned]:
    """By meeting. Those that the encoder is kept from are kept from the reranker too."""
    files = [file for folder in folders for file in labelled_files(folder) if file.split != "test"]
    held_out, gathered = held_out_teams(files), {}
    for file in files:
        if team_of(file) not in held_out:
            meeting, times = file.meeting(), 5 if is_real_training(file) else 2.5
            gathered[file.name] = of_labels(team_of(file), meeting, file.labels(meeting), times)
    for name in sorted(set(fitting_names(None, "train") * with_corpora).difference(held_out_corpus_names())):
        source = open_source(name)
        if source.annotations and source.annotations.questions:
            gathered[name] = of_corpus(source.meeting, source.annotations)
    return gathered


def of_labels(team: str, meeting: Meeting, labels: Labels, times: float) -> Questioned:
    """`times` is how often each of its own questions is shown."""
    chance = random.Random(meeting.name)
    asked = list(of_topics(labels, len(meeting.utterances), chance))
    for question in labels.questions:
        lines = tuple(number - 1 for number in question.lines)
        asked.append(Asked(question.question, lines, times, is_specific=len(question.question.split()) > 7))
        asked.append(Asked(_keywords(question.question), lines, times / 6, is_specific=False))
    for item in (item for kind in Kind for item in labels.of(kind)):
        words = _keywords(item.text).split()
        start = chance.randrange(max(1, len(words) - 3))
        some = chance.choice(_ABOUT).format(" ".join(words[start : start + chance.randint(2, 5)]))
        lines = tuple(number - 1 for number in item.lines)
        asked += [Asked(item.text, lines, 0.4), Asked(some, lines, 0.3, is_specific=False)]
    return _questioned(team, meeting, asked)


def of_corpus(meeting: Meeting, annotations: Annotations) -> Questioned:
    asked = [
        Asked(
            each.text,
            tuple(i for first, last in each.spans for i in range(first, last + 1)),
            times,
            (),
            False,
        )
        for passages, times in ((annotations.questions, 4), (annotations.topics, 1))
        for each in passages
    ]
    return _questioned(meeting.name[:2], meeting, asked)


def of_topics(labels: Labels, length: int, chance: random.Random) -> Iterator[Asked]:
    ends = [*(topic.first for topic in labels.topics[1:]), length + 1]
    for topic, end in zip(labels.topics, ends, strict=False):
        span = tuple(range(topic.first - 1, end - 1))
        inside = {
            kind: tuple(n - 1 for item in labels.of(kind) for n in item.lines if topic.first <= n < end)
            for kind in Kind
        }
        title = topic.title if topic.title[1:2].isupper() else topic.title[:1].lower() + topic.title[1:]
        if topic.business and (lines := sum(inside.values(), ())):
            yield Asked(chance.choice(_ABOUT).format(title), lines, 1.2, span, len(title.split()) > 3)
            for kind, wordings in _OF_KIND.items():
                if inside[kind]:
                    times = 1.2 if kind == Kind.DECISION else 0.3
                    yield Asked(
                        chance.choice(wordings).format(title), inside[kind], times, (), len(title.split()) > 3
                    )


def _keywords(text: str) -> str:
    return " ".join(word for word in tokenize(text) if word not in FUNCTION_WORDS)


def _questioned(team: str, meeting: Meeting, asked: list[Asked]) -> Questioned:
    said = meeting.utterances
    return Questioned(
        team, [u.speaker or "" for u in said], [u.text for u in said], [a for a in asked if a.text]
    )
