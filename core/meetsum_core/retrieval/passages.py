"""The stretches of talk that are retrieved, and how the reranker is shown one."""

from collections.abc import Sequence

import numpy as np

from meetsum_core.common.arrays import Ints, run_numbers

PASSAGE, LEAD_IN = 100, 30  # words
LONGEST_QUESTION = 48  # tokens
_LONGEST_INPUT = 288
_START, _END, _LINE, _COLON = 101, 102, 1064, 1024  # BERT's [CLS], [SEP], | and :
_LONGEST_NAME = 4

SpelledLine = tuple[Sequence[int], Sequence[int]]  # the tokens of its speaker and of its text


def passage_numbers(sizes: Ints, shift: int = 0) -> Ints:
    """For each line, its passage."""
    return run_numbers((np.cumsum(sizes) - sizes // 2 + shift) // PASSAGE)


def lead_in(sizes: Ints, first: int) -> int:
    """Where to start reading a passage, so that its first "it" has something to point to."""
    return first - int((np.cumsum(sizes[:first][::-1]) <= LEAD_IN).sum())


def reranker_input(question: Sequence[int], lines: Sequence[SpelledLine]) -> tuple[list[int], list[int]]:
    """The tokens, and the line of each, counted from 1: the question's is 0."""
    tokens = [_START, *question[:LONGEST_QUESTION], _END]
    places = [0] * len(tokens)
    last: Sequence[int] = []
    for place, (speaker, text) in enumerate(lines, 1):
        said = [_LINE, *([*speaker[:_LONGEST_NAME], _COLON] if speaker != last else ()), *text]
        tokens += said
        places += [place] * len(said)
        last = speaker
    return [*tokens[:_LONGEST_INPUT], _END], [*places[:_LONGEST_INPUT], len(lines)]
