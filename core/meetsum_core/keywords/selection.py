"""Shares the candidates out, so that a topic's keywords differ from each other and tell it from the rest."""

from collections import Counter

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.exclusions import WEAK
from meetsum_core.keywords.phrases import Phrase, Phraser
from meetsum_core.keywords.salience import salience
from meetsum_core.models import Models
from meetsum_core.results import Keyword
from meetsum_core.text.vectors import word_vectors

FIRST_ROUND = 5  # chosen for every topic before any gets more, so that asking for more only adds
_LIFT_POWER = 0.1
_NOT_A_NOUN = 0.5
_FEW_USES = 4
_SAME_ROOT = 4  # letters
_SAME_MEANING = 0.55  # cosine


def phrase_keywords(candidates: Candidates, top: int, models: Models) -> list[tuple[Keyword, ...]]:
    topics = len(candidates.edges) - 1
    if not len(candidates):
        return [()] * topics
    chances = salience(candidates, models)
    phraser = Phraser(candidates, chances)
    nouns = candidates.total(phraser.is_noun | phraser.modifies) / candidates.said
    scores: Floats = chances * candidates.lift**_LIFT_POWER * (_NOT_A_NOUN + (1 - _NOT_A_NOUN) * nouns)
    # The model learned from sure words only, so a recognizer's doubt is weighed here.
    scores *= np.sqrt(np.minimum(candidates.count / candidates.said, 1))
    order = np.argsort(-scores, kind="stable")
    order = order[(2 * candidates.total(candidates.wording.is_among(WEAK)) < candidates.said)[order]]
    ranked = list(
        zip(order.tolist(), candidates.topic[order].tolist(), candidates.term[order].tolist(), strict=True)
    )

    kin, shelves = _Kin(candidates, models), [_Shelf() for _ in range(topics)]
    uses: Counter[tuple[int, ...]] = Counter()
    most_uses = min(topics // 2, max(round(topics**0.5), _FEW_USES)) if topics >= 4 else topics
    for quota in sorted({min(top, FIRST_ROUND), top}):
        waiting = []
        for candidate, topic, term in ranked:
            shelf = shelves[topic]
            if len(shelf.keywords) >= quota:
                waiting.append((candidate, topic, term))
            elif term not in shelf.covered:
                phrase = phraser.phrase(candidate)
                if uses[phrase.terms] < most_uses and shelf.lacks(phrase):
                    uses[phrase.terms] += 1
                    shelf.add(phrase, float(scores[candidate]), kin.of(phrase, topic))
        ranked = waiting
    return [tuple(shelf.keywords) for shelf in shelves]


class _Shelf:
    """One topic's keywords. Two phrases may share a word, but neither may hold the other."""

    def __init__(self) -> None:
        self.keywords: list[Keyword] = []
        self.covered: set[int] = set()  # their terms, with those terms' kin
        self._alone: set[int] = set()  # the same for the keywords of one word

    def lacks(self, phrase: Phrase) -> bool:
        return self._alone.isdisjoint(phrase.terms) and len(self.covered.intersection(phrase.terms)) < 2

    def add(self, phrase: Phrase, score: float, kin: set[int]) -> None:
        self.keywords.append(Keyword(phrase.text, score, phrase.mentions))
        self.covered |= kin
        if len(phrase.terms) == 1:
            self._alone |= kin


class _Kin:
    """Near-duplicates that stemming misses, such as "transcript" and "transcribers"."""

    def __init__(self, candidates: Candidates, models: Models) -> None:
        document = candidates.wording.document
        self._vectors = word_vectors(document, models)[candidates.word]
        self._term = candidates.term
        self._topic_starts = np.searchsorted(candidates.topic, np.arange(len(candidates.edges)))
        self._root = np.array([word[:_SAME_ROOT] for word in document.words])[candidates.word]

    def of(self, phrase: Phrase, topic: int) -> set[int]:
        """The phrase's own terms, and the topic's others with the same root and meaning."""
        first, stop = self._topic_starts[topic : topic + 2]
        kin = set(phrase.terms)
        for own in first + np.searchsorted(self._term[first:stop], phrase.terms):
            others = first + np.flatnonzero(self._root[first:stop] == self._root[own])
            kin.update(
                self._term[others[self._vectors[others] @ self._vectors[own] > _SAME_MEANING]].tolist()
            )
        return kin
