"""A meeting with all that the encoder is to learn from it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from meetsum_core.encoder.outputs import LineOutput, WordOutput
from meetsum_core.meeting import Utterance

Lines = tuple[int, ...]
_LEAST_ACTION = 0.1


@dataclass(frozen=True)
class Example:
    """A target is NaN where nothing is known."""

    name: str
    utterances: tuple[Utterance, ...]
    line_targets: NDArray[np.float32]  # lines by LineOutput
    word_targets: NDArray[np.float32]  # the pieces of all texts by WordOutput
    items: tuple[Lines, ...] = ()
    withdrawals: tuple[tuple[Lines, int], ...] = ()  # an item's lines, and the one that takes it back
    queries: tuple[tuple[str, Lines], ...] = ()  # a question, title or written item, and the lines for it
    weight: float = 1.0  # how often it is read, against other meetings of its length
    is_real: bool = True  # a synthetic meeting was written to its labels, which need no teacher

    def taught(self, lines: NDArray[np.float32], words: NDArray[np.float32], trust: float) -> "Example":
        """With a larger model's chances where nothing was known, and mixed into what was."""
        lines, words = (
            np.where(np.isnan(known), judged, known + trust * (judged - known))
            for known, judged in ((self.line_targets, lines), (self.word_targets, words))
        )
        # Of any other line, the teacher was never asked who does it and when.
        no_action = lines[:, LineOutput.IN_ACTION] < _LEAST_ACTION
        lines[np.ix_(no_action, np.array([LineOutput.SPEAKER_OWNS, LineOutput.NOBODY_OWNS]))] = np.nan
        pieces = [len(utterance.text.split()) for utterance in self.utterances]
        words[np.ix_(np.repeat(no_action, pieces), np.array([WordOutput.OWNER, WordOutput.DUE]))] = np.nan
        return replace(self, line_targets=lines, word_targets=words)
