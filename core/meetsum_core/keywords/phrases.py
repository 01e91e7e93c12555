"""A topic's keywords: its likeliest terms, each grown into the phrase that people said it in."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.results import Keyword
from meetsum_core.text.function_words import WEAK, word_set

Span = tuple[int, int]  # tokens, the end not included
_FIRST_ROUND = 5  # chosen for every topic before any gets more, so that asking for more only adds
_NOT_A_NOUN = 0.8
_FEW_USES = 4
_SAME_ROOT = 7  # letters
_USUAL = (0.25, 0.6)  # the share of the mentions that must have a second word, and then a third
_FIXED = 0.5  # a pair is a fixed expression if it holds this share of its words' mentions
_WEAKEST_PARTNER = 0.5  # of the term's own salience
_LINKERS = word_set("of de del du di do da")  # as in "bill of lading"


@dataclass(frozen=True)
class Phrase:
    text: str
    terms: tuple[int, ...]  # of its content words
    mentions: tuple[int, ...]


def phrase_keywords(candidates: Candidates, chances: Floats, top: int) -> list[list[Keyword]]:
    """Shared out so that a topic's keywords differ from each other, and tell it from the other topics."""
    topics, phraser = len(candidates.edges) - 1, Phraser(candidates, chances)
    nouns = candidates.total(candidates.is_noun | phraser.modifies) / candidates.said
    scores: Floats = chances * (_NOT_A_NOUN + (1 - _NOT_A_NOUN) * nouns)
    # The model learned from sure words only, so a recognizer's doubt is weighed here.
    scores *= np.sqrt(np.minimum(candidates.count / candidates.said, 1))
    order = np.argsort(-scores, kind="stable")
    order = order[(2 * candidates.total(candidates.wording.is_among(WEAK)) < candidates.said)[order]]
    ranked = np.column_stack([order, candidates.topic[order], candidates.term[order]]).tolist()

    # Roots join the near-duplicates that stemming misses, such as "transcript" and "transcribers".
    roots = [stem[:_SAME_ROOT] for stem in candidates.document.terms]
    found: list[list[Keyword]] = [[] for _ in range(topics)]
    covered: set[tuple[int, str]] = set()  # a topic, and a root in one of its keywords
    alone: set[tuple[int, str]] = set()  # the same for the keywords of one word
    uses: Counter[tuple[int, ...]] = Counter()
    most_uses = min(topics // 2, max(round(topics**0.5), _FEW_USES)) if topics >= 4 else topics
    for quota in (_FIRST_ROUND, top):
        for candidate, topic, term in ranked:
            if len(found[topic]) >= quota or (topic, roots[term]) in covered:
                continue
            phrase = phraser.phrase(candidate)
            held = [(topic, roots[own]) for own in set(phrase.terms)]
            # Two phrases may share a word, but neither may hold the other.
            is_new = alone.isdisjoint(held) and sum(root in covered for root in held) < 2
            if is_new and uses[phrase.terms] < most_uses:
                uses[phrase.terms] += 1
                found[topic].append(Keyword(phrase.text, float(scores[candidate]), phrase.mentions))
                covered.update(held)
                if len(phrase.terms) == 1:
                    alone.update(held)
    return [keywords[:top] for keywords in found]


class Phraser:
    """A link ties a noun to the noun or adjective before it, and is known by the noun's token."""

    def __init__(self, candidates: Candidates, salience: Floats) -> None:
        self._candidates, self._wording = candidates, candidates.wording
        wording, is_noun = candidates.wording, candidates.is_noun
        bridged = wording.follows(wording.is_among(_LINKERS) & wording.follows(is_noun))
        noun = np.flatnonzero(is_noun & (wording.follows(candidates.may_modify) | bridged))
        other = noun - 1 - bridged[noun]
        pairs = wording.term[other] * len(wording.document.terms) + wording.term[noun]
        _, pair, counts = np.unique(2 * pairs + bridged[noun], return_inverse=True, return_counts=True)
        said, repeats = np.bincount(wording.term)[wording.term], counts[pair]
        is_fixed = repeats >= np.maximum(_FIXED * np.sqrt(said[noun] * said[other]), 2)
        kept = (wording.term[noun] != wording.term[other]) & (is_fixed | ~bridged[noun])
        self.modifies: Bools = np.isin(np.arange(len(is_noun)), other[kept])

        # For a token: its partner, how often the meeting says the pair, and whether it is fixed.
        lefts, rights, *facts = (values[kept].tolist() for values in (other, noun, repeats, is_fixed))
        self._before = dict(zip(rights, zip(lefts, *facts, strict=True), strict=True))
        self._after = dict(zip(lefts, zip(rights, *facts, strict=True), strict=True))
        self._salience = candidates.spread(salience)
        self._terms: list[int] = wording.term.tolist()
        self._piece_starts = np.append(np.flatnonzero(wording.opens_piece), len(is_noun))

    def phrase(self, candidate: int) -> Phrase:
        tokens, is_noun = self._candidates.tokens(candidate), self._candidates.is_noun
        spans = self._commonest([self._piece(token) for token in tokens.tolist()])
        needs_noun = 2 * is_noun[tokens].sum() < len(tokens)  # as an adjective does
        # With parts of speech to go by, a word that is said once may take a partner that it met once.
        least_repeats = 1 if needs_noun or (len(spans) == 1 and self._wording.document.is_english) else 2
        least_salience = 0 if needs_noun else _WEAKEST_PARTNER * self._salience[tokens[0]]
        for share in _USUAL:
            longer = self._longer(spans, least_repeats, least_salience, only_after=needs_noun)
            if not longer or (len(longer) < share * len(spans) and not needs_noun):
                break
            spans, needs_noun, least_repeats = longer, False, 2
        rows = self._wording.row[[start for start, _ in spans]].tolist()
        terms = tuple(self._terms[token] for token in range(*spans[0]) if self._candidates.eligible[token])
        text = self._wording.spelling([span for span in spans if is_noun[span[1] - 1]] or spans)
        return Phrase(text, terms, tuple(dict.fromkeys(rows)))

    def _longer(self, spans: list[Span], repeats: int, salience: float, only_after: bool) -> list[Span]:
        """The mentions of the commonest phrase that has one piece more."""
        grown = []
        for start, stop in spans:
            links = self._after.get(stop - 1), None if only_after else self._before.get(start)
            for partner, times, is_fixed in filter(None, links):
                if is_fixed or (times >= repeats and self._salience[partner] >= salience):
                    first, end = self._piece(partner)
                    grown.append((min(start, first), max(stop, end)))
        return self._commonest(grown)

    def _piece(self, token: int) -> Span:
        piece = self._wording.piece.item(token)
        return self._piece_starts.item(piece), self._piece_starts.item(piece + 1)

    def _commonest(self, spans: list[Span]) -> list[Span]:
        groups = defaultdict(list)
        for start, stop in spans:
            groups[tuple(self._terms[start:stop])].append((start, stop))
        return max(groups.values(), key=len, default=[])
