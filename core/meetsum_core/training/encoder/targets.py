"""Turns labels, and the corpora's annotations, into the encoder's targets."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from meetsum_core.annotations import Annotations
from meetsum_core.common.arrays import Bools
from meetsum_core.corpus.labels import LabelledItem, Labels
from meetsum_core.encoder.outputs import IN_ITEM, KEY_OF_ITEM, LineOutput, WordOutput
from meetsum_core.evaluation.labelled_scores import same_owner
from meetsum_core.meeting import Chapter, Meeting
from meetsum_core.results import OUTCOMES, Kind
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.layers import stem_words
from meetsum_core.text.words import tokenize
from meetsum_core.training.encoder.example import Example, Lines

_SUPPORTING_WORTH = 0.2  # of an item's other lines, against its key line
_SHORT_LINE = 10  # words; an item counts once, so a longer key line buys less for each word
_CORPUS_SECTIONS = (LineOutput.CORPUS_DECISION, LineOutput.CORPUS_ACTION, LineOutput.CORPUS_PROBLEM)


class _Targets:
    def __init__(self, meeting: Meeting) -> None:
        self.utterances = meeting.utterances
        pieces = [[tokenize(piece) for piece in u.text.split()] for u in meeting.utterances]
        self.starts = np.cumsum([0, *map(len, pieces)])
        self.pieces = [" ".join(words) for line in pieces for words in line]
        self._stems = [_stems(piece) for piece in self.pieces]
        self._names = _stems(" ".join(meeting.speakers))
        self.lines = np.full((len(pieces), len(LineOutput)), np.nan, dtype=np.float32)
        self.words = np.full((len(self.pieces), len(WordOutput)), np.nan, dtype=np.float32)

    def holding(self, lines: Iterable[int]) -> Bools:
        return np.isin(np.arange(len(self.lines)), list(lines))

    def mark_written(self, output: WordOutput, first: int, stop: int, texts: Iterable[str]) -> None:
        written, inside = _stems(" ".join(texts)) - self._names, slice(self.starts[first], self.starts[stop])
        self.words[inside, output] = [bool(stems & written) for stems in self._stems[inside]]

    def mark_said(self, output: WordOutput, lines: Lines, phrase: str | None) -> None:
        """The longest runs of a phrase's words in some lines, if they hold at least half of it."""
        wanted, runs = set(tokenize(phrase or "")), list[list[int]]()
        for line in lines:
            runs.append([])
            for place in range(self.starts[line], self.starts[line + 1]):
                self.words[place, output] = np.nan_to_num(self.words[place, output])
                if wanted.intersection(self.pieces[place].removesuffix("'s").split()):
                    runs[-1].append(place)
                else:
                    runs.append([])
        named = [run for run in runs if any(self._stems[place] for place in run) or len(run) == len(wanted)]
        longest = max(map(len, named), default=0)
        for run in named:
            if len(run) == longest >= len(wanted) // 2:
                self.words[run, output] = 1


def unlabelled_example(name: str, meeting: Meeting) -> Example:
    targets = _Targets(meeting)
    return Example(name, meeting.utterances, targets.lines, targets.words)


def labelled_example(name: str, meeting: Meeting, labels: Labels) -> Example:
    targets = _Targets(meeting)
    lines, items = targets.lines, [item for kind in Kind for item in labels.of(kind)]
    withdrawn = targets.holding(line for item in labels.withdrawn for line in _lines(item))
    for kind in Kind:
        inside = targets.holding(line for item in labels.of(kind) for line in _lines(item))
        lines[:, IN_ITEM[kind]] = inside
        lines[:, KEY_OF_ITEM[kind]] = targets.holding(_lines(item)[0] for item in labels.of(kind))
        # Labels do not say what kind of item a withdrawn one was.
        lines[withdrawn & ~inside, IN_ITEM[kind]] = lines[withdrawn & ~inside, KEY_OF_ITEM[kind]] = np.nan
    lines[:, LineOutput.WITHDRAWN] = withdrawn
    lines[:, LineOutput.TAKES_BACK] = targets.holding(item.by - 1 for item in labels.withdrawn if item.by)
    lines[:, LineOutput.WORTH] = np.maximum(
        targets.holding(_lines(item)[0] for item in items),
        _SUPPORTING_WORTH * targets.holding(line for item in items for line in _lines(item)),
    ) * np.sqrt(_SHORT_LINE / np.maximum(np.diff(targets.starts), _SHORT_LINE))
    for action in labels.actions:
        _mark_assignment(targets, action)
    queries = [(item.text, _lines(item)) for item in items]
    queries += [(asked.question, tuple(n - 1 for n in asked.lines)) for asked in labels.questions]
    firsts = [topic.first - 1 for topic in labels.topics]
    for topic, (first, stop) in zip(labels.topics, pairwise([*firsts, len(lines)]), strict=True):
        lines[first:stop, LineOutput.BUSINESS] = topic.business
        lines[first:stop, LineOutput.OPENS_TOPIC] = np.arange(first, stop) == (first or -1)
        written = [item.text for item in items if first < item.lines[0] <= stop]
        targets.mark_written(WordOutput.IN_TITLE, first, stop, [topic.title])
        targets.mark_written(WordOutput.IN_MINUTES, first, stop, [topic.title, *written])
        queries += [(topic.title, tuple(range(first, stop)))] * topic.business
    return Example(
        name,
        meeting.utterances,
        lines,
        targets.words,
        items=tuple(map(_lines, (*items, *labels.withdrawn))),
        withdrawals=tuple((_lines(item), item.by - 1) for item in labels.withdrawn if item.by),
        queries=tuple(query for query in queries if query[1]),
    )


def corpus_example(meeting: Meeting, annotations: Annotations, chapters: Sequence[Chapter]) -> Example:
    targets = _Targets(meeting)
    lines = targets.lines
    minutes = [said for reference in annotations.references for said in reference.minutes if said.links]
    if minutes:
        lines[:, LineOutput.WORTH] = targets.holding(line for said in minutes for line in said.links)
    for kind, output in zip(OUTCOMES, _CORPUS_SECTIONS, strict=True):
        if linked := [line for said in minutes if said.section == kind.section for line in said.links]:
            lines[:, output] = targets.holding(linked)
    if len(chapters) > 1:
        lines[:, LineOutput.OPENS_TOPIC] = targets.holding(chapter.first for chapter in chapters[1:])
    for topic in annotations.topics:
        for first, last in topic.spans:
            written = [said.text for said in minutes if any(first <= line <= last for line in said.links)]
            targets.mark_written(WordOutput.IN_TITLE, first, last + 1, [topic.text])
            targets.mark_written(WordOutput.IN_MINUTES, first, last + 1, [topic.text, *written])
    queries = [(said.text, said.links) for said in minutes]
    for passage in (*annotations.questions, *annotations.topics):
        queries.append(
            (passage.text, tuple(n for first, last in passage.spans for n in range(first, last + 1)))
        )
    return Example(meeting.name, meeting.utterances, lines, targets.words, queries=tuple(queries))


def _mark_assignment(targets: _Targets, action: LabelledItem) -> None:
    lines = _lines(action)
    for line in lines:
        speaker = targets.utterances[line].speaker
        owns = bool(speaker) and same_owner(speaker, action.owner)
        for output, value in ((LineOutput.SPEAKER_OWNS, owns), (LineOutput.NOBODY_OWNS, not action.owner)):
            targets.lines[line, output] = np.fmax(targets.lines[line, output], value)
    targets.mark_said(WordOutput.OWNER, lines, action.owner)
    targets.mark_said(WordOutput.DUE, lines, action.due)


def _lines(item: LabelledItem) -> Lines:
    return tuple(number - 1 for number in item.lines)


def _stems(text: str) -> set[str]:
    return set(stem_words([word for word in tokenize(text) if word not in FUNCTION_WORDS]))
