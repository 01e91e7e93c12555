"""What the encoder learns from: meetings, with their labels or the corpora's annotations as targets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from meetsum_core.annotations import Annotations
from meetsum_core.common.arrays import Bools
from meetsum_core.corpus import catalog, nxt
from meetsum_core.corpus.labels import LabelledItem, Labels
from meetsum_core.encoder.encoding import IN_ITEM, KEY_OF_ITEM, LineOutput, WordOutput
from meetsum_core.evaluation.cases import ONE_BEST
from meetsum_core.evaluation.labelled import same_owner, topics_of
from meetsum_core.evaluation.segmentation import annotated_topics
from meetsum_core.meeting import Meeting
from meetsum_core.models import SHIPPED
from meetsum_core.results import OUTCOMES, Kind
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.words import tokenize
from meetsum_core.training.data import Lines, files_to_learn, lines_of, open_cases

# How often each is read, against a labelled meeting. AMI's teams all design one remote control.
_ICSI, _ICSI_ASR, _AMI, _SYNTHETIC = 0.6, 0.3, 0.35, 0.6
_SUPPORTING_WORTH = 0.2  # of an item's other lines, against its key line
_SHORT_LINE = 10  # words; an item counts once, so a longer key line buys less for each word
_CORPUS_SECTIONS = (LineOutput.CORPUS_DECISION, LineOutput.CORPUS_ACTION, LineOutput.CORPUS_PROBLEM)
_TRUST = 0.6  # in a teacher, where there is a label too
_LEAST_ACTION = 0.1


class Example:
    """A meeting with all that the encoder is to learn from it. A target is NaN where nothing is known."""

    def __init__(self, name: str, meeting: Meeting, weight: float = 1, *, is_real: bool = True) -> None:
        self.name, self.utterances = name, meeting.utterances
        self.weight = weight  # how often it is read, against other meetings of its length
        self.is_real = is_real  # a synthetic meeting was written to its labels, which need no teacher
        self.starts = np.cumsum([0, *(len(u.text.split()) for u in self.utterances)])  # of each line's pieces
        self.lines = np.full((len(self.utterances), len(LineOutput)), np.nan, dtype=np.float32)
        self.words = np.full((self.starts[-1], len(WordOutput)), np.nan, dtype=np.float32)
        self.items: list[Lines] = []
        self.withdrawals: list[tuple[Lines, int]] = []  # an item's lines, and the one that takes it back
        self.queries: list[tuple[str, Lines]] = []  # a question, title or written item, and the lines for it
        self._names = _stems(" ".join(meeting.speakers))

    def add_labels(self, labels: Labels) -> None:
        lines, items = self.lines, [item for kind in Kind for item in labels.of(kind)]
        self.items = [lines_of(item) for item in (*items, *labels.withdrawn)]
        self.withdrawals = [(lines_of(item), item.by - 1) for item in labels.withdrawn if item.by]
        withdrawn, _ = self._lines_and_keys(labels.withdrawn)
        for kind in Kind:
            inside, keys = self._lines_and_keys(labels.of(kind))
            lines[:, IN_ITEM[kind]], lines[:, KEY_OF_ITEM[kind]] = inside, keys
            # Labels do not say what kind of item a withdrawn one was.
            lines[withdrawn & ~inside, IN_ITEM[kind]] = lines[withdrawn & ~inside, KEY_OF_ITEM[kind]] = np.nan
        lines[:, LineOutput.WITHDRAWN] = withdrawn
        lines[:, LineOutput.TAKES_BACK] = self._holding(by for _, by in self.withdrawals)
        inside, keys = self._lines_and_keys(items)
        brevity = np.sqrt(_SHORT_LINE / np.maximum(np.diff(self.starts), _SHORT_LINE))
        lines[:, LineOutput.WORTH] = np.maximum(keys, _SUPPORTING_WORTH * inside) * brevity
        for action in labels.actions:
            self._mark_assignment(action)
        self.queries += [(item.text, lines_of(item)) for item in items]
        self.queries += [(asked.question, lines_of(asked)) for asked in labels.questions]
        for topic, span, written in topics_of(labels, len(lines)):
            lines[span, LineOutput.BUSINESS] = topic.business
            lines[span, LineOutput.OPENS_TOPIC] = [line > 0 and line == span.start for line in span]
            self._mark_written(span.start, span.stop, topic.title, written)
            if topic.business:
                self.queries.append((topic.title, tuple(span)))

    def add_annotations(self, annotations: Annotations, boundaries: Sequence[int]) -> None:
        minutes = [said for reference in annotations.references for said in reference.minutes if said.links]
        if minutes:
            self.lines[:, LineOutput.WORTH] = self._holding(line for said in minutes for line in said.links)
        for kind, output in zip(OUTCOMES, _CORPUS_SECTIONS, strict=True):
            if linked := [line for said in minutes if said.section == kind.section for line in said.links]:
                self.lines[:, output] = self._holding(linked)
        if boundaries:
            self.lines[:, LineOutput.OPENS_TOPIC] = self._holding(boundaries)
        for topic in annotations.topics:
            for first, last in topic.spans:
                written = [said.text for said in minutes if any(first <= n <= last for n in said.links)]
                self._mark_written(first, last + 1, topic.text, written)
        self.queries += [(said.text, said.links) for said in minutes]
        self.queries += [(q.text, lines_of(q)) for q in (*annotations.questions, *annotations.topics)]

    def add_teaching(self, lines: NDArray[np.float32], words: NDArray[np.float32]) -> None:
        """A larger model's chances stand where nothing was known, and are mixed into what was."""
        for known, judged in ((self.lines, lines), (self.words, words)):
            known[:] = np.where(np.isnan(known), judged, known + _TRUST * (judged - known))
        # Of any other line, the teacher was never asked who does it and when.
        no_action = self.lines[:, LineOutput.IN_ACTION] < _LEAST_ACTION
        for of_line in (LineOutput.SPEAKER_OWNS, LineOutput.NOBODY_OWNS):
            self.lines[no_action, of_line] = np.nan
        for of_word in (WordOutput.OWNER, WordOutput.DUE):
            self.words[np.repeat(no_action, np.diff(self.starts)), of_word] = np.nan

    def _holding(self, lines: Iterable[int]) -> Bools:
        return np.isin(np.arange(len(self.lines)), list(lines))

    def _lines_and_keys(self, items: Sequence[LabelledItem]) -> tuple[Bools, Bools]:
        lines = [lines_of(item) for item in items]
        return self._holding(chain.from_iterable(lines)), self._holding(own[0] for own in lines)

    def _mark_written(self, first: int, stop: int, title: str, minutes: Sequence[str]) -> None:
        pieces = [_stems(piece) for u in self.utterances[first:stop] for piece in u.text.split()]
        for output, texts in ((WordOutput.IN_TITLE, [title]), (WordOutput.IN_MINUTES, [title, *minutes])):
            written = _stems(" ".join(texts)) - self._names
            self.words[self.starts[first] : self.starts[stop], output] = [bool(s & written) for s in pieces]

    def _mark_assignment(self, action: LabelledItem) -> None:
        outputs = [LineOutput.SPEAKER_OWNS, LineOutput.NOBODY_OWNS]
        for line in lines_of(action):
            speaker = self.utterances[line].speaker
            owns = bool(speaker) and same_owner(speaker, action.owner)
            self.lines[line, outputs] = np.fmax(self.lines[line, outputs], [owns, not action.owner])
        self._mark_said(WordOutput.OWNER, lines_of(action), action.owner)
        self._mark_said(WordOutput.DUE, lines_of(action), action.due)

    def _mark_said(self, output: WordOutput, lines: Lines, phrase: str | None) -> None:
        """The longest runs of a phrase's words in some lines, if they hold at least half of it."""
        wanted, runs = set(tokenize(phrase or "")), list[dict[int, str]]()
        for line in lines:
            runs.append({})
            for place, piece in enumerate(self.utterances[line].text.split(), self.starts[line]):
                self.words[place, output] = np.nan_to_num(self.words[place, output])
                if wanted.intersection(" ".join(tokenize(piece)).removesuffix("'s").split()):
                    runs[-1][place] = piece
                else:
                    runs.append({})
        named = [list(run) for run in runs if any(map(_stems, run.values())) or len(run) == len(wanted)]
        longest = max(map(len, named), default=0)
        for run in named:
            if len(run) == longest >= len(wanted) // 2:
                self.words[run, output] = 1


def labelled_examples(folders: Sequence[Path]) -> Iterator[Example]:
    for file in files_to_learn(folders, by_encoder=True):
        meeting, is_real = file.meeting(), file.split != "synthetic"
        example = Example(file.name, meeting, 1 if is_real else _SYNTHETIC, is_real=is_real)
        if file.labels_path.is_file():
            example.add_labels(file.labels(meeting))
        if file.split == "corpus":  # the corpora's own annotators decide these
            example.lines[:, [LineOutput.WORTH, LineOutput.OPENS_TOPIC]] = np.nan
        yield example


def corpus_examples(names: Sequence[str], nxt_path: Path | None) -> Iterator[Example]:
    """Of those meetings, and of the ones with topics that only the NXT files hold."""
    in_nxt = nxt.meeting_names(nxt_path, "topic") if nxt_path else []
    only_in_nxt = [name for name in in_nxt if not catalog.find(name)]
    for case in open_cases(sorted([*names, *only_in_nxt]), SHIPPED, nxt=nxt_path):
        meeting, is_icsi = case.meeting, case.name.startswith("B")
        sides = [(meeting, _ICSI if is_icsi else _AMI)]
        if is_icsi and meeting.asr:
            sides.append((replace(meeting, utterances=tuple(case.analysis.utterances(ONE_BEST))), _ICSI_ASR))
        firsts = next(iter(annotated_topics(case)), [])
        for side, weight in sides:
            example = Example(meeting.name, side, weight)
            example.add_annotations(case.annotations, firsts[1:])
            yield example


def _stems(text: str) -> set[str]:
    return set(ENGLISH.stem([word for word in tokenize(text) if word not in FUNCTION_WORDS]))
