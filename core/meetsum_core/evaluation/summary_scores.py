"""Every score of an extractive summary against one meeting's references."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from meetsum_core.annotations import Annotations
from meetsum_core.common.arrays import Ints
from meetsum_core.errors import InputError
from meetsum_core.evaluation.overlap import PRF
from meetsum_core.evaluation.pyramid import Pyramid
from meetsum_core.evaluation.rouge import Rouge
from meetsum_core.evaluation.sizes import utterance_sizes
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


class SummaryScorer:
    """Prepares the references once; each score then takes a few milliseconds."""

    def __init__(self, meeting: Meeting, annotations: Annotations) -> None:
        if not annotations.references:
            raise InputError(f"{meeting.name} has no reference summary to score against")
        self._texts = [utterance.text for utterance in meeting.utterances]
        linked = [reference.utterances for reference in annotations.references]
        self.rouge = Rouge([self.text_of(indices) for indices in linked])
        self._encode_line = lru_cache(4096)(self.rouge.encode)  # one summary is much like the last
        self.sizes = utterance_sizes(meeting)
        links = [index for indices in linked for index in indices]
        self.votes = np.bincount(links, minlength=len(self.sizes))  # how many references hold each utterance
        self._pyramid = Pyramid(self.sizes, self.votes)

    def score(self, view: View, *, with_rouge_l: bool = False) -> SummaryScores:
        """ROUGE reads the words that the view shows: the recognizer's, on the ASR side."""
        layers = view.document.layers
        lines = [self._encode_line(layers[view.chosen[index]].texts[index]) for index in sorted(view.chosen)]
        return self._score(set(view.chosen), np.concatenate([self._encode_line(""), *lines]), with_rouge_l)

    def score_indices(
        self, chosen: Iterable[int], text: str | None = None, *, with_rouge_l: bool = False
    ) -> SummaryScores:
        """Of utterances by position. ROUGE reads their human words, unless `text` is given."""
        indices = set(chosen)
        words = self.rouge.encode(self.text_of(indices) if text is None else text)
        return self._score(indices, words, with_rouge_l)

    def _score(self, indices: set[int], words: Ints, with_rouge_l: bool) -> SummaryScores:
        return SummaryScores(
            rouge_1=self.rouge.rouge_n(words, 1).f,
            rouge_2=self.rouge.rouge_n(words, 2).f,
            da_f=self.da_f(indices),
            pyramid=self.pyramid(indices),
            rouge_l=self.rouge.rouge_l(words).f if with_rouge_l else None,
        )

    def da_f(self, chosen: Iterable[int]) -> float:
        """Against the union of the references."""
        votes = self.votes[_distinct(chosen)]
        return PRF.from_counts(int(np.sum(votes > 0)), len(votes), int(np.sum(self.votes > 0))).f

    def pyramid(self, chosen: Iterable[int]) -> float:
        return self._pyramid.score(_distinct(chosen))

    def text_of(self, indices: Iterable[int]) -> str:
        return " ".join(self._texts[index] for index in sorted(indices))


def _distinct(indices: Iterable[int]) -> Ints:
    return np.fromiter(set(indices), dtype=np.intp)
