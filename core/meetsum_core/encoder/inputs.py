"""What the encoder reads: windows of tokens, and for its second stage some measures of each line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from meetsum_core.common.arrays import (
    Floats,
    Ints,
    divide,
    numbered,
    row_cosines,
    run_numbers,
    running_totals,
    sum_by,
)
from meetsum_core.meeting import Utterance
from meetsum_core.text.words import tokenize

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WINDOW = 320  # tokens
_SAME_SPEAKER, _NEW_SPEAKER, _SPEAKER_BEFORE, _UNKNOWN_SPEAKER = "|><~"
_LONGEST_PIECE = 40  # characters; the rest of an address or a hash tells nothing
_STEM = 6  # letters
_BUCKETS = 512
_REACHES = (40, 120, 400)  # words


@dataclass(frozen=True)
class Tokens:
    """A piece is an entry of a line's text.split(). Pieces are numbered through the whole meeting."""

    ids: Ints
    line: Ints  # of each token
    piece_starts: Ints  # the first token of each piece

    def windows(self, length: int = WINDOW, first_length: int = WINDOW) -> Iterator[slice]:
        """They end between lines, unless that would leave one less than half full."""
        start, room = 0, first_length
        while start < len(self.ids):
            stop = min(start + room, len(self.ids))
            line_start = int(np.searchsorted(self.line, self.line[stop])) if stop < len(self.ids) else stop
            stop = line_start if line_start > start + room // 2 else stop
            yield slice(start, stop)
            start, room = stop, length


def tokenize_talk(tokenizer: "Tokenizer", said: Sequence[Utterance]) -> Tokens:
    """One run of tokens, with a mark before each line."""

    @cache
    def spell(piece: str) -> list[int]:
        # The space is for tokenizers that tell a word's start by it.
        return tokenizer.encode(f" {piece[:_LONGEST_PIECE]}", add_special_tokens=False).ids or [0]

    ids: list[int] = []
    line, piece_starts = list[int](), list[int]()
    for number, (mark, utterance) in enumerate(zip(_marks(said), said, strict=True)):
        ids += spell(mark)
        for piece in utterance.text.split():
            piece_starts.append(len(ids))
            ids += spell(piece)
        line += [number] * (len(ids) - len(line))
    return Tokens(*(np.array(numbers, dtype=np.intp) for numbers in (ids, line, piece_starts)))


def _marks(said: Sequence[Utterance]) -> Iterator[str]:
    last = before = None
    for speaker in (utterance.speaker for utterance in said):
        if speaker is None:
            yield _UNKNOWN_SPEAKER
        elif speaker == last:
            yield _SAME_SPEAKER
        else:
            yield _SPEAKER_BEFORE if speaker == before else _NEW_SPEAKER
            last, before = speaker, last


def structure(utterances: Sequence[Utterance]) -> NDArray[np.float32]:
    """Lines by measures, none of which depends on the language."""
    words = [tokenize(utterance.text) for utterance in utterances]
    sizes = np.array([len(line) for line in words], dtype=np.intp)
    place, total = np.cumsum(sizes) - sizes, max(int(sizes.sum()), 1)
    columns = [
        np.log1p(sizes) / 2,
        place / total,
        np.exp(-place / 300),
        np.exp((place + sizes - total) / 300),
        np.full(len(sizes), np.log(total) / 4 - 2),
        *_turns(utterances, sizes),
        *_vocabulary(words, sizes, place),
    ]
    return np.column_stack(columns).astype(np.float32)


def _turns(utterances: Sequence[Utterance], sizes: Ints) -> list[Floats]:
    speaker = numbered(u.speaker for u in utterances)
    turn = run_numbers(speaker)
    starts, ends = np.array([(u.start, u.end) for u in utterances], dtype=float).T
    pause = np.nan_to_num(starts - np.append(np.nan, np.fmax.accumulate(ends)[:-1])).clip(0, 10)
    seconds = np.nan_to_num(ends - starts).clip(0, 60)
    named = np.array([utterance.speaker is not None for utterance in utterances], dtype=float)
    return [
        named,
        named * (np.diff(turn, prepend=-1) > 0),
        named * (speaker == speaker[0]),
        named * divide(np.bincount(speaker, sizes), float(sizes.sum()))[speaker],
        named * np.log1p(np.bincount(turn, sizes))[turn] / 4,
        np.log1p(pause),
        np.log1p(seconds) / 2,
        (seconds > 0) * np.log((seconds + 1) / (sizes / 3 + 1)),
        np.log((sizes + 1) / (np.bincount(speaker, sizes + 1) / np.bincount(speaker))[speaker]) / 2,
        np.array([u.text.endswith(("?", "？")) for u in utterances], dtype=float),
    ]


def _vocabulary(words: Sequence[Sequence[str]], sizes: Ints, place: Ints) -> list[Floats]:
    """How weighty, new and recurring a line's words are, and how the words change where it starts."""
    tokens = list(chain.from_iterable(words))
    term = numbered(word[:_STEM] for word in tokens)
    row, position = np.repeat(np.arange(len(sizes)), sizes), np.arange(len(term))
    count = np.bincount(term)[term]
    letters = np.array([min(len(word.encode()), 8) / 8 for word in tokens])
    # In any language, function words are short and common.
    weight = letters * np.log1p(len(term) / count / 50)
    first = np.unique(term, return_index=True)[1][term]
    recurs = weight * np.log(count)
    bags = np.zeros((len(sizes), _BUCKETS))
    np.add.at(bags, (row, term % _BUCKETS), weight * (count > 1) * (term // _BUCKETS % 2 * 2 - 1))
    totals, rows = running_totals(bags), np.arange(len(sizes))
    amounts = (weight, recurs, recurs * (position == first), recurs * (position > first + 1000))
    sums = [sum_by(row, amount, len(sizes)) for amount in amounts]
    columns = [*(np.log1p(s) / 2 for s in sums), *(divide(s, sizes + 2) for s in sums)]
    for reach in _REACHES:
        before = totals[rows] - totals[np.searchsorted(place, place - reach)]
        after = totals[np.searchsorted(place, place + reach)] - totals[rows]
        cohesion = row_cosines(before, after)
        cosines = (cohesion - cohesion.mean(), row_cosines(bags, before), row_cosines(bags, after - bags))
        columns += [4 * cosine for cosine in cosines]
    return columns
