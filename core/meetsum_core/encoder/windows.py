"""Talk as the encoder reads it: one run of tokens, a mark before each line, cut into windows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from meetsum_core.common.arrays import Ints, ranges

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WINDOW = 320  # tokens
_SAME_SPEAKER, _NEW_SPEAKER, _SPEAKER_BEFORE, _UNKNOWN_SPEAKER = "|><~"
_LONGEST_PIECE = 40  # characters; the rest of an address or a hash tells nothing


@dataclass(frozen=True)
class Tokens:
    """A piece is an entry of a line's text.split(). Pieces are numbered through the whole meeting."""

    ids: Ints
    line: Ints  # of each token
    piece_starts: Ints  # the first token of each piece

    def windows(self, length: int = WINDOW, first_length: int | None = None) -> Iterator[slice]:
        """They end between lines, unless that would leave one less than half full."""
        start, room = 0, first_length or length
        while start < len(self.ids):
            stop = min(start + room, len(self.ids))
            line_start = int(np.searchsorted(self.line, self.line[stop])) if stop < len(self.ids) else stop
            stop = line_start if line_start > start + room // 2 else stop
            yield slice(start, stop)
            start, room = stop, length


def tokenize_talk(tokenizer: "Tokenizer", texts: Sequence[str], speakers: Sequence[str | None]) -> Tokens:
    lines = [[mark, *text.split()] for mark, text in zip(_marks(speakers), texts, strict=True)]
    pieces = list(chain.from_iterable(lines))
    numbers = {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}
    # The space is for tokenizers that tell a word's start by it.
    spaced = [f" {piece[:_LONGEST_PIECE]}" for piece in numbers]
    spelled = [tokenizer.encode(piece, add_special_tokens=False).ids or [0] for piece in spaced]
    lengths = np.array([len(ids) for ids in spelled], dtype=np.intp)
    said = np.array([numbers[piece] for piece in pieces], dtype=np.intp)
    places = ranges((np.cumsum(lengths) - lengths)[said], lengths[said])
    line = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    return Tokens(
        ids=np.fromiter(chain.from_iterable(spelled), np.intp)[places],
        line=np.repeat(line, lengths[said]),
        piece_starts=(np.cumsum(lengths[said]) - lengths[said])[np.diff(line, prepend=-1) == 0],
    )


def _marks(speakers: Sequence[str | None]) -> Iterator[str]:
    last = before = None
    for speaker in speakers:
        if speaker is None:
            yield _UNKNOWN_SPEAKER
        elif speaker == last:
            yield _SAME_SPEAKER
        else:
            yield _SPEAKER_BEFORE if speaker == before else _NEW_SPEAKER
            last, before = speaker, last
