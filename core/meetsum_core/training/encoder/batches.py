"""Stretches of meetings as tensors, worsened at random the way users' files are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator, default_rng
from numpy.typing import ArrayLike, NDArray
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from meetsum_core.common.arrays import Ints
from meetsum_core.encoder.encoding import Link
from meetsum_core.encoder.inputs import structure, tokenize_talk
from meetsum_core.meeting import Utterance
from meetsum_core.training.encoder.examples import Example

_STRETCH = 4000  # words
_QUERIES = 24  # of a stretch
_LONGEST_QUERY = 40  # tokens
# The shares of stretches that lose something.
_UNPUNCTUATED, _NAMELESS, _UNTIMED, _MISHEARD = 0.12, 0.08, 0.3, 0.5
_MISHEARD_TOKENS = 0.08
_SHORT_MEETING, _EXCERPTS = 40, 0.25  # users also try a line or two


class Step(NamedTuple):
    stretches: list[tuple[Example, range]]
    random: Generator | None = None  # without it they stay unchanged, and get no queries


class _Stretch:
    """Lines that the second stage reads together."""

    def __init__(
        self, example: Example, lines: range, tokenizer: Tokenizer, window: int, random: Generator | None
    ) -> None:
        meeting = example.utterances
        if random and len(meeting) < _SHORT_MEETING and random.random() < _EXCERPTS:
            first = int(random.integers(len(meeting)))
            lines = range(first, min(first + int(random.geometric(0.4)), len(meeting)))
            self.structure = structure(meeting[first : lines.stop])
        else:
            meeting = _worsened(meeting, random) if random else meeting
            self.structure = structure(meeting)[lines]
        self.tokens = tokenize_talk(tokenizer, meeting[lines.start : lines.stop])
        self.queries: list[tuple[Ints, Ints]] = []  # the tokens of each, and the lines for it
        ids, starts = self.tokens.ids, self.tokens.piece_starts
        first_length = int(random.integers(window // 4, window)) if random else window
        if random:
            answered = [(text, at) for text, at in example.queries if any(line in lines for line in at)]
            for text, at in (answered[n] for n in random.permutation(len(answered))[:_QUERIES]):
                query = tokenize_talk(tokenizer, [Utterance("", text)]).ids[:_LONGEST_QUERY]
                self.queries.append((query, np.flatnonzero(np.isin(lines, at))))
            if random.random() < _MISHEARD:  # some words become others of the same meeting
                wrong = starts[random.random(len(starts)) < random.uniform(0, _MISHEARD_TOKENS)]
                ids[wrong] = random.choice(np.unique(ids), len(wrong))
        self.windows = [ids[part] for part in self.tokens.windows(window, first_length)]
        self.line_targets = example.lines[lines]
        self.word_targets = example.words[example.starts[lines.start] : example.starts[lines.stop]]
        self.linked, self.link_targets = _links(example, lines)


class Batch:
    """A step's stretches, joined. Lines are padded to the longest stretch, and numbered so."""

    def __init__(self, tokenizer: Tokenizer, window: int, step: Step) -> None:
        stretches = [_Stretch(*stretch, tokenizer, window, step.random) for stretch in step.stretches]
        self.structure = _padded([s.structure for s in stretches], 0)
        self.is_line = _padded([np.ones(len(s.structure), np.float32) for s in stretches], 0)
        self.line_targets = _padded([s.line_targets for s in stretches], torch.nan)
        self.word_targets = _joined([s.word_targets for s in stretches])
        longest = self.is_line.shape[1]

        self.windows = _padded([window for s in stretches for window in s.windows], -1)
        self.line = _joined([s.tokens.line + n * longest for n, s in enumerate(stretches)])  # of each token
        firsts = np.cumsum([0, *(len(s.tokens.ids) for s in stretches)])
        self.piece_starts = _joined([s.tokens.piece_starts + firsts[n] for n, s in enumerate(stretches)])

        self.linked = _joined([s.linked + n * longest for n, s in enumerate(stretches)])
        self.link_targets = torch.full((len(Link), len(self.linked), len(self.linked)), torch.nan)
        link_starts = np.cumsum([0, *(len(s.linked) for s in stretches)]).tolist()
        for stretch, (first, stop) in zip(stretches, pairwise(link_starts), strict=True):
            self.link_targets[:, first:stop, first:stop] = torch.tensor(stretch.link_targets)

        queries = [query for s in stretches for query in s.queries]
        self.queries = _padded([ids for ids, _ in queries], -1)
        self.query_stretch = torch.tensor([n for n, s in enumerate(stretches) for _ in s.queries])
        self.answers = _padded([np.isin(np.arange(longest), at) for _, at in queries], 0)  # queries by lines

    def to(self, device: str) -> "Batch":
        self.__dict__ = {name: tensor.to(device, non_blocking=True) for name, tensor in vars(self).items()}
        return self


def plan(examples: Sequence[Example], epochs: float, words: int) -> list[Step]:
    """For each step, stretches of about so many words in all."""
    random, drawn = default_rng(0), []
    for example in examples:
        totals, reads = np.cumsum(np.diff(example.starts) + 1), epochs * example.weight
        for read in range(int(reads + random.random())):
            when = (read + random.random()) / max(reads, 1) % 1
            for lines in _cut(totals, random):
                size = totals[lines[-1]] - totals[lines[0]] + 100
                drawn.append(((when + random.random() / max(reads, 1)) % 1, example, lines, size))
    steps, room = list[Step](), 0
    for _, example, lines, size in sorted(drawn, key=lambda stretch: stretch[0]):
        if room <= 0:
            steps.append(Step([], default_rng([0, len(steps)])))
            room = words
        steps[-1].stretches.append((example, lines))
        room -= size
    return steps


def _cut(totals: Ints, random: Generator) -> Iterator[range]:
    parts = int(totals[-1] // _STRETCH) + 1
    shares = (np.arange(1, parts) + random.uniform(-0.3, 0.3, parts - 1)) / parts
    cuts = sorted({0, *np.searchsorted(totals, shares * totals[-1]).tolist(), len(totals)})
    return (range(first, stop) for first, stop in pairwise(cuts))


def _worsened(said: tuple[Utterance, ...], random: Generator) -> tuple[Utterance, ...]:
    if random.random() < _UNPUNCTUATED:
        said = tuple(replace(u, text=" ".join(map(_bare, u.text.split()))) for u in said)
    if random.random() < _UNTIMED:
        said = tuple(Utterance(u.id, u.text, u.speaker) for u in said)
    if random.random() < _NAMELESS:
        said = tuple(replace(u, speaker=None) for u in said)
    return said


def _bare(piece: str) -> str:
    return piece.lower().strip('.,?!:;"…-') or piece


def _links(example: Example, lines: range) -> tuple[Ints, NDArray[np.float32]]:
    """The lines that are part of some item, and targets of Link by those lines by those lines."""
    in_items = {line for item in example.items for line in item} | {by for _, by in example.withdrawals}
    linked = np.array(sorted(in_items.intersection(lines)), dtype=np.intp)
    targets = np.zeros((len(Link), len(linked), len(linked)), dtype=np.float32)
    for item in example.items:
        targets[Link.SAME_ITEM][np.ix_(np.isin(linked, item), np.isin(linked, item))] = 1
    for item, by in example.withdrawals:
        targets[Link.TAKEN_BACK_BY][np.ix_(np.isin(linked, item), linked == by)] = 1
    np.fill_diagonal(targets[Link.SAME_ITEM], np.nan)
    takes_back = np.isin(linked, [by for _, by in example.withdrawals])
    targets[Link.TAKEN_BACK_BY][(linked[:, None] >= linked) | ~takes_back] = np.nan
    return linked - lines.start, targets


def _joined(arrays: list[ArrayLike]) -> Tensor:
    return torch.tensor(np.concatenate(arrays))


def _padded(arrays: list[ArrayLike], padding: float) -> Tensor:
    rows = list(map(torch.tensor, arrays))
    return pad_sequence(rows, batch_first=True, padding_value=padding) if rows else torch.zeros(0, 1)
