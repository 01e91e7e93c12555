"""Shares the candidates out, so that a topic's keywords differ from each other and tell it from the rest."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.phrases import Phrase, Phraser
from meetsum_core.results import Keyword
from meetsum_core.text.function_words import WEAK

FIRST_ROUND = 5  # chosen for every topic before any gets more, so that asking for more only adds
_NOT_A_NOUN = 0.8
_FEW_USES = 4
_SAME_ROOT = 7  # letters


def phrase_keywords(candidates: Candidates, chances: Floats, top: int) -> list[tuple[Keyword, ...]]:
    topics = len(candidates.edges) - 1
    phraser = Phraser(candidates, chances)
    nouns = candidates.total(phraser.is_noun | phraser.modifies) / candidates.said
    scores: Floats = chances * (_NOT_A_NOUN + (1 - _NOT_A_NOUN) * nouns)
    # The model learned from sure words only, so a recognizer's doubt is weighed here.
    scores *= np.sqrt(np.minimum(candidates.count / candidates.said, 1))
    order = np.argsort(-scores, kind="stable")
    order = order[(2 * candidates.total(candidates.wording.is_among(WEAK)) < candidates.said)[order]]
    ranked = list(
        zip(order.tolist(), candidates.topic[order].tolist(), candidates.term[order].tolist(), strict=True)
    )

    terms, by_root = candidates.wording.document.terms, defaultdict[str, list[int]](list)
    for number, stem in enumerate(terms):
        by_root[stem[:_SAME_ROOT]].append(number)
    by_topic = [_TopicKeywords() for _ in range(topics)]
    uses: Counter[tuple[int, ...]] = Counter()
    most_uses = min(topics // 2, max(round(topics**0.5), _FEW_USES)) if topics >= 4 else topics
    for quota in sorted({min(top, FIRST_ROUND), top}):
        waiting = []
        for candidate, topic, term in ranked:
            chosen = by_topic[topic]
            if len(chosen.keywords) >= quota:
                waiting.append((candidate, topic, term))
            elif term not in chosen.covered:
                phrase = phraser.phrase(candidate)
                if uses[phrase.terms] < most_uses and chosen.lacks(phrase):
                    uses[phrase.terms] += 1
                    chosen.add(phrase, float(scores[candidate]), _relatives(phrase, terms, by_root))
        ranked = waiting
    return [tuple(chosen.keywords) for chosen in by_topic]


class _TopicKeywords:
    """One topic's keywords. Two phrases may share a word, but neither may hold the other."""

    def __init__(self) -> None:
        self.keywords: list[Keyword] = []
        self.covered: set[int] = set()  # their terms, with those terms' relatives
        self._alone: set[int] = set()  # the same for the keywords of one word

    def lacks(self, phrase: Phrase) -> bool:
        return self._alone.isdisjoint(phrase.terms) and len(self.covered.intersection(phrase.terms)) < 2

    def add(self, phrase: Phrase, score: float, relatives: set[int]) -> None:
        self.keywords.append(Keyword(phrase.text, score, phrase.mentions))
        self.covered |= relatives
        if len(phrase.terms) == 1:
            self._alone |= relatives


def _relatives(phrase: Phrase, terms: Sequence[str], by_root: Mapping[str, Sequence[int]]) -> set[int]:
    """Its terms, and the near-duplicates that stemming misses, such as "transcript" and "transcribers"."""
    return {other for term in phrase.terms for other in by_root[terms[term][:_SAME_ROOT]]}
