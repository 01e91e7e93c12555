"""Shares the candidates out, so that a topic's keywords differ from each other and tell it from the rest."""

from collections import Counter

import numpy as np

from meetsum_core.arrays import Floats
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.phrases import Phrase, Phraser
from meetsum_core.keywords.salience import salience
from meetsum_core.models import Models
from meetsum_core.results import Keyword
from meetsum_core.text.vectors import word_vectors

FIRST_ROUND = 5  # chosen for every topic before any gets more, so that asking for more only adds
_LIFT_POWER = 0.15
_NOT_A_NOUN = 0.5
_SAME_ROOT = 4  # letters
_SAME_MEANING = 0.65  # cosine


def phrase_keywords(candidates: Candidates, top: int, models: Models) -> list[tuple[Keyword, ...]]:
    topics = len(candidates.edges) - 1
    if not len(candidates):
        return [()] * topics
    chances = salience(candidates, models)
    phraser = Phraser(candidates, chances)
    nouns = candidates.total(phraser.is_noun | np.roll(phraser.links, -1)) / candidates.said
    scores: Floats = chances * candidates.lift**_LIFT_POWER * (_NOT_A_NOUN + (1 - _NOT_A_NOUN) * nouns)
    order = np.argsort(-scores, kind="stable")
    ranked = list(zip(order.tolist(), candidates.topic[order].tolist(), strict=True))

    kin = _Kin(candidates, models)
    found: list[list[Keyword]] = [[] for _ in range(topics)]
    taken: list[set[int]] = [set() for _ in range(topics)]
    uses: Counter[tuple[int, ...]] = Counter()
    most_uses = topics // 2 if topics >= 4 else topics
    tried: set[int] = set()
    for quota in sorted({min(top, FIRST_ROUND), top}):
        for candidate, topic in ranked:
            if len(found[topic]) >= quota or candidate in tried:
                continue
            tried.add(candidate)
            if candidates.term[candidate] in taken[topic]:
                continue
            phrase = phraser.phrase(candidate, taken[topic])
            if uses[phrase.terms] < most_uses and taken[topic].isdisjoint(phrase.terms):
                uses[phrase.terms] += 1
                taken[topic] |= kin.of(phrase)
                found[topic].append(Keyword(phrase.text, float(scores[candidate]), phrase.mentions))
    return [tuple(keywords) for keywords in found]


class _Kin:
    """Near-duplicates that stemming misses, such as "transcript" and "transcribers", or "color" and "colour"."""

    def __init__(self, candidates: Candidates, models: Models) -> None:
        document = candidates.wording.document
        self._vectors = word_vectors(document, models)
        self._words = document.words
        self._word_of = dict(zip(candidates.term.tolist(), candidates.word.tolist(), strict=True))
        self._by_root: dict[str, list[int]] = {}
        for term, word in self._word_of.items():
            self._by_root.setdefault(self._words[word][:_SAME_ROOT], []).append(term)

    def of(self, phrase: Phrase) -> set[int]:
        """The phrase's own terms, and those with the same root and meaning."""
        kin = set()
        for term in self._word_of.keys() & phrase.terms:
            word = self._word_of[term]
            others = self._by_root[self._words[word][:_SAME_ROOT]]
            likeness = self._vectors[[self._word_of[other] for other in others]] @ self._vectors[word]
            kin |= {term, *np.compress(likeness > _SAME_MEANING, others).tolist()}
        return kin
