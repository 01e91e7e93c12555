"""Stretches of meetings as tensors, worsened at random the way users' files are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from meetsum_core.encoder.outputs import Link
from meetsum_core.encoder.structure import structure
from meetsum_core.encoder.windows import Tokens, tokenize_talk
from meetsum_core.meeting import Utterance
from meetsum_core.training.encoder.example import Example

_STRETCH = 4000  # words
_QUERIES = 24  # of a stretch
_LONGEST_QUERY = 40  # tokens
# The shares of stretches that lose something.
_UNPUNCTUATED, _NAMELESS, _UNTIMED, _MISHEARD = 0.12, 0.08, 0.3, 0.5
_MISHEARD_TOKENS = 0.08
_SHORT_MEETING, _EXCERPTS = 40, 0.25  # users also try a line or two


@dataclass
class Stretch:
    """Lines that the second stage reads together."""

    windows: list[Tensor]
    line: Tensor  # of each token
    piece_starts: Tensor
    structure: Tensor
    line_targets: Tensor
    word_targets: Tensor
    linked: Tensor  # the lines that are part of some item
    link_targets: Tensor  # Link by those lines by those lines
    queries: list[Tensor]
    answers: Tensor  # queries by lines


class StretchMaker:
    def __init__(self, tokenizer: Tokenizer, window: int) -> None:
        self._tokenizer, self._window = tokenizer, window

    def whole(self, example: Example) -> Stretch:
        return self._stretch(example, range(len(example.utterances)), None)

    def drawn(self, example: Example, lines: range, random: np.random.Generator) -> Stretch:
        said = example.utterances
        if len(said) < _SHORT_MEETING and random.random() < _EXCERPTS:
            return self._stretch(example, _excerpt(len(said), random), random, alone=True)
        if random.random() < _UNPUNCTUATED:
            said = tuple(replace(u, text=" ".join(map(_bare, u.text.split()))) for u in said)
        if random.random() < _UNTIMED:
            said = tuple(Utterance(u.id, u.text, u.speaker) for u in said)
        if random.random() < _NAMELESS:
            said = tuple(replace(u, speaker=None) for u in said)
        return self._stretch(replace(example, utterances=said), lines, random)

    def _stretch(
        self, example: Example, lines: range, random: np.random.Generator | None, *, alone: bool = False
    ) -> Stretch:
        rows = slice(lines.start, lines.stop)
        said = example.utterances[rows]
        tokens = tokenize_talk(self._tokenizer, [u.text for u in said], [u.speaker for u in said])
        first_length, queries = (
            None,
            [(q, [n - lines.start for n in at if n in lines]) for q, at in example.queries],
        )
        queries = [query for query in queries if query[1] and random]
        if random:
            first_length = int(random.integers(self._window // 4, self._window))
            queries = [queries[n] for n in random.permutation(len(queries))[:_QUERIES]]
            tokens = _misheard(tokens, random) if random.random() < _MISHEARD else tokens
        answers = torch.zeros(len(queries), len(lines), dtype=torch.bool)
        for number, (_, at) in enumerate(queries):
            answers[number, at] = True
        first_piece = sum(len(u.text.split()) for u in example.utterances[: lines.start])
        linked, link_targets = _links(example, lines)
        return Stretch(
            windows=[torch.tensor(tokens.ids[part]) for part in tokens.windows(self._window, first_length)],
            line=torch.tensor(tokens.line),
            piece_starts=torch.tensor(tokens.piece_starts),
            structure=torch.tensor(structure(said) if alone else structure(example.utterances)[rows]),
            line_targets=torch.tensor(example.line_targets[rows]),
            word_targets=torch.tensor(example.word_targets[first_piece:][: len(tokens.piece_starts)]),
            linked=linked,
            link_targets=link_targets,
            queries=[
                torch.tensor(tokenize_talk(self._tokenizer, [text], [None]).ids[:_LONGEST_QUERY])
                for text, _ in queries
            ],
            answers=answers,
        )


@dataclass
class Batch:
    """The fields of Stretch, joined. Lines are padded to the longest stretch, and numbered so."""

    windows: Tensor  # padded with -1, as the queries are
    line: Tensor
    piece_starts: Tensor
    structure: Tensor
    is_line: Tensor
    line_targets: Tensor
    word_targets: Tensor
    linked: Tensor
    link_targets: Tensor
    queries: Tensor
    query_stretch: Tensor
    answers: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in vars(self).values()))


def joined(stretches: Sequence[Stretch]) -> Batch:
    longest = max(len(s.structure) for s in stretches)
    token_starts = np.cumsum([0, *(len(s.line) for s in stretches)]).tolist()
    link_starts = np.cumsum([0, *(len(s.linked) for s in stretches)]).tolist()
    link_targets = torch.full((len(Link), link_starts[-1], link_starts[-1]), torch.nan)
    for stretch, (first, stop) in zip(stretches, pairwise(link_starts), strict=True):
        link_targets[:, first:stop, first:stop] = stretch.link_targets
    return Batch(
        windows=_padded([window for s in stretches for window in s.windows], -1),
        line=torch.cat([s.line + n * longest for n, s in enumerate(stretches)]),
        piece_starts=torch.cat([s.piece_starts + token_starts[n] for n, s in enumerate(stretches)]),
        structure=_padded([s.structure for s in stretches], 0),
        is_line=_padded([torch.ones(len(s.structure)) for s in stretches], 0),
        line_targets=_padded([s.line_targets for s in stretches], torch.nan),
        word_targets=torch.cat([s.word_targets for s in stretches]),
        linked=torch.cat([s.linked + n * longest for n, s in enumerate(stretches)]),
        link_targets=link_targets,
        queries=_padded([query for s in stretches for query in s.queries], -1),
        query_stretch=torch.tensor([n for n, s in enumerate(stretches) for _ in s.queries], dtype=torch.long),
        answers=torch.cat(
            [torch.nn.functional.pad(s.answers, (0, longest - s.answers.shape[1])) for s in stretches]
        ),
    )


def plan(examples: Sequence[Example], epochs: float, words: int, seed: int) -> list[list[tuple[int, range]]]:
    """For each step, stretches of about so many words in all, each as an example's number and its lines."""
    random = np.random.default_rng(seed)
    totals = [np.cumsum([len(u.text.split()) + 1 for u in example.utterances]) for example in examples]
    drawn = []
    for number, example in enumerate(examples):
        reads = epochs * example.weight
        for read in range(int(reads + random.random())):
            when = (read + random.random()) / max(reads, 1) % 1
            drawn += [
                ((when + random.random() / max(reads, 1)) % 1, number, lines)
                for lines in _cut(totals[number], random)
            ]
    steps, room = list[list[tuple[int, range]]](), 0
    for _, number, lines in sorted(drawn, key=lambda stretch: stretch[0]):
        if room <= 0:
            steps.append([])
            room = words
        steps[-1].append((number, lines))
        room -= totals[number][lines.stop - 1] - totals[number][lines.start] + 100
    return steps


def _cut(totals: np.ndarray, random: np.random.Generator) -> Iterator[range]:
    parts = int(totals[-1] // _STRETCH) + 1
    shares = (np.arange(1, parts) + random.uniform(-0.3, 0.3, parts - 1)) / parts
    cuts = sorted({0, *np.searchsorted(totals, shares * totals[-1]).tolist(), len(totals)})
    return (range(first, stop) for first, stop in pairwise(cuts))


def _excerpt(length: int, random: np.random.Generator) -> range:
    first = int(random.integers(length))
    return range(first, min(first + int(random.geometric(0.4)), length))


def _links(example: Example, lines: range) -> tuple[Tensor, Tensor]:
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
    return torch.tensor(linked - lines.start), torch.tensor(targets)


def _misheard(tokens: Tokens, random: np.random.Generator) -> Tokens:
    """Some words become others of the same meeting."""
    ids, starts = tokens.ids.copy(), tokens.piece_starts
    wrong = starts[random.random(len(starts)) < random.uniform(0, _MISHEARD_TOKENS)]
    ids[wrong] = random.choice(np.unique(ids), len(wrong))
    return replace(tokens, ids=ids)


def _bare(piece: str) -> str:
    return piece.lower().strip('.,?!:;"…-') or piece


def _padded(rows: list[Tensor], padding: float) -> Tensor:
    return pad_sequence(rows, batch_first=True, padding_value=padding) if rows else torch.zeros(0, 1)
