"""Every score of an extractive summary against one meeting's references."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from meetsum_core.annotations import Annotations
from meetsum_core.errors import InputError
from meetsum_core.evaluation.counts import PRF, utterance_sizes
from meetsum_core.evaluation.rouge import Rouge
from meetsum_core.meeting import Meeting
from meetsum_core.view import View


@dataclass(frozen=True, slots=True)
class SummaryScores:
    """From 0 to 1. All but Pyramid are F-measures."""

    rouge_1: float
    rouge_2: float
    da_f: float
    pyramid: float
    rouge_l: float | None = None  # only on request


class LineScorer:
    """The scores that ask only which utterances were chosen, and not for their words."""

    def __init__(self, meeting: Meeting, references: Sequence[Collection[int]]) -> None:
        self.sizes = utterance_sizes(meeting)
        links = [index for indices in references for index in indices]
        self.votes = np.bincount(links, minlength=len(self.sizes))  # how many references hold each utterance
        self._best_weights = np.cumsum(np.sort(np.repeat(self.votes, self.sizes))[::-1])

    def da_f(self, chosen: Iterable[int]) -> float:
        """Against the union of the references."""
        votes = self.votes[list(set(chosen))]
        return PRF.from_counts(int(np.sum(votes > 0)), len(votes), int(np.sum(self.votes > 0))).f

    def pyramid(self, chosen: Iterable[int]) -> float:
        """The chosen words' votes, over the most that as many words could get: the speaker paper's score."""
        indices = np.fromiter(set(chosen), dtype=np.intp)
        weight = self.sizes[indices] @ self.votes[indices]
        return float(weight / self._best_weights[self.sizes[indices].sum() - 1]) if weight else 0.0


class SummaryScorer(LineScorer):
    """Prepares the references once; each score then takes a few milliseconds."""

    def __init__(self, meeting: Meeting, annotations: Annotations) -> None:
        if not annotations.references:
            raise InputError(f"{meeting.name} has no reference summary to score against")
        linked = [reference.utterances for reference in annotations.references]
        super().__init__(meeting, linked)
        self._human = [utterance.text for utterance in meeting.utterances]
        self.rouge = Rouge([" ".join(self._human[index] for index in sorted(indices)) for indices in linked])

    def score(self, view: View, *, with_rouge_l: bool = False) -> SummaryScores:
        """ROUGE reads the words that the view shows: the recognizer's, on the ASR side."""
        lines = [view.document.layers[rank].texts[index] for index, rank in sorted(view.chosen.items())]
        return self._score(view.chosen, lines, with_rouge_l)

    def score_indices(
        self, chosen: Iterable[int], text: str | None = None, *, with_rouge_l: bool = False
    ) -> SummaryScores:
        """Of utterances by position. ROUGE reads their human words, unless `text` is given."""
        indices = sorted(set(chosen))
        lines = [self._human[index] for index in indices] if text is None else [text]
        return self._score(indices, lines, with_rouge_l)

    def _score(self, chosen: Collection[int], lines: Iterable[str], with_rouge_l: bool) -> SummaryScores:
        words = self.rouge.encode(lines)
        rouge_1, rouge_2 = (self.rouge.rouge_n(words, n).f for n in (1, 2))
        rouge_l = self.rouge.rouge_l(words).f if with_rouge_l else None
        return SummaryScores(rouge_1, rouge_2, self.da_f(chosen), self.pyramid(chosen), rouge_l)
