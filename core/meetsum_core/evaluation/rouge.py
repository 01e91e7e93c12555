"""ROUGE-N and ROUGE-L (Lin 2004), lower-cased and unstemmed, with matches pooled over the references."""

from collections import Counter
from collections.abc import Sequence

from meetsum_core.evaluation.overlap import PRF
from meetsum_core.text.words import tokenize


class RougeText:
    """A text prepared for scoring, so that references are counted only once."""

    def __init__(self, text: str) -> None:
        self.tokens = tokenize(text)
        self._ngrams: dict[int, Counter[tuple[str, ...]]] = {}

    def ngrams(self, n: int) -> Counter[tuple[str, ...]]:
        if n not in self._ngrams:
            self._ngrams[n] = Counter(zip(*(self.tokens[skip:] for skip in range(n)), strict=False))
        return self._ngrams[n]

    def rouge_n(self, references: Sequence["RougeText"], n: int) -> PRF:
        own, others = self.ngrams(n), [reference.ngrams(n) for reference in references]
        matches = sum(min(own[gram], other[gram]) for other in others for gram in own.keys() & other.keys())
        return PRF.from_counts(matches, own.total() * len(others), sum(other.total() for other in others))

    def rouge_l(self, references: Sequence["RougeText"]) -> PRF:
        """By the longest common subsequence of the whole texts."""
        from rapidfuzz.distance import LCSseq

        matches = sum(LCSseq.similarity(self.tokens, reference.tokens) for reference in references)
        wanted = sum(len(reference.tokens) for reference in references)
        return PRF.from_counts(matches, len(self.tokens) * len(references), wanted)


def rouge_n(summary: str, references: Sequence[str], n: int) -> PRF:
    return RougeText(summary).rouge_n([RougeText(reference) for reference in references], n)


def rouge_l(summary: str, references: Sequence[str]) -> PRF:
    return RougeText(summary).rouge_l([RougeText(reference) for reference in references])
