"""Grows a term into the phrase that people said it in."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from meetsum_core.arrays import Bools, Floats
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.word_classes import ADJECTIVE, NOUN

Span = tuple[int, int]  # tokens, the end not included
_MOST_PIECES = 3
_USUAL = 0.34  # the share of a term's mentions that a phrase must account for
_USUAL_AGAIN = 0.6  # and of that phrase's mentions, for a third word
_WEAKEST_PARTNER = 0.3  # of the term's own salience


@dataclass(frozen=True)
class Phrase:
    text: str
    terms: tuple[int, ...]
    mentions: tuple[int, ...]


class Phraser:
    def __init__(self, candidates: Candidates, salience: Floats) -> None:
        self._candidates, self._wording = candidates, candidates.wording
        wording, eligible = candidates.wording, candidates.eligible
        self.is_noun: Bools = eligible & (candidates.classes[:, NOUN] > 0.4)
        modifies = eligible & (candidates.classes[:, [NOUN, ADJECTIVE]].sum(axis=1) > 0.4)
        # A link ties a token to the one before it.
        self.links: Bools = (
            self.is_noun & wording.follows(modifies) & (wording.term != np.roll(wording.term, 1))
        )
        pairs = np.roll(wording.term, 1) * len(wording.document.terms) + wording.term
        _, pair, repeats = np.unique(pairs[self.links], return_inverse=True, return_counts=True)
        self._repeats = np.zeros(len(pairs), dtype=np.intp)
        self._repeats[self.links] = repeats[pair]
        self._salience = candidates.spread(salience)
        self._terms: list[int] = wording.term.tolist()
        self._piece_start: list[int] = np.searchsorted(wording.piece, wording.piece).tolist()
        self._piece_stop: list[int] = np.searchsorted(wording.piece, wording.piece, "right").tolist()

    def phrase(self, candidate: int, taken: set[int]) -> Phrase:
        """It takes in no neighbour whose term is `taken`."""
        tokens = self._candidates.tokens(candidate)
        pieces = [(self._piece_start[token], self._piece_stop[token]) for token in tokens.tolist()]
        spans = max(self._by_terms(pieces), key=len)
        needs_noun = 2 * self.is_noun[tokens].sum() < len(tokens)
        least = _WEAKEST_PARTNER * self._salience[tokens[0]]
        for share in (_USUAL, _USUAL_AGAIN)[: _MOST_PIECES - 1]:
            longer = self._longer(spans, taken, 0 if needs_noun else least, needs_noun)
            if not longer or (len(longer) < share * len(spans) and not needs_noun):
                break
            spans, needs_noun = longer, False
        rows = self._wording.row[[start for start, _ in spans]].tolist()
        return Phrase(self._spelling(spans), self._terms_of(spans[0]), tuple(dict.fromkeys(rows)))

    def _longer(self, spans: list[Span], taken: set[int], least: float, needs_noun: bool) -> list[Span]:
        """The mentions of the commonest phrase that has one piece more."""
        grown = []
        for start, stop in spans:
            for link, neighbour in ((stop, stop), (start, start - 1))[: 1 if needs_noun else 2]:
                if link < len(self._terms) and self.links[link] and self._salience[neighbour] >= least:
                    first, end = self._piece_start[neighbour], self._piece_stop[neighbour]
                    is_sound = self._repeats[link] > 1 or needs_noun or self._is_compound(link, len(spans))
                    if is_sound and taken.isdisjoint(self._terms[first:end]):
                        grown.append((min(start, first), max(stop, end)))
        return max(self._by_terms(grown), key=len, default=[])

    def _is_compound(self, link: int, mentions: int) -> bool:
        """Whether two words that met only once are still one name for a thing."""
        return mentions == 1 and self._wording.document.is_english and bool(self.is_noun[link - 1])

    def _by_terms(self, spans: list[Span]) -> list[list[Span]]:
        groups = defaultdict(list)
        for span in spans:
            groups[self._terms_of(span)].append(span)
        return list(groups.values())

    def _terms_of(self, span: Span) -> tuple[int, ...]:
        return tuple(self._terms[span[0] : span[1]])

    def _spelling(self, spans: list[Span]) -> str:
        """The commonest one; a sentence's first word counts for less, since its capital may mean nothing."""
        wording = self._wording
        votes: Counter[str] = Counter()
        for start, stop in spans:
            text = " ".join(wording.text(token) for token in range(start, stop) if wording.opens_piece[token])
            votes[text] += 1 if wording.opens_sentence[start] else 4
        text = wording.document.language.unelided(max(votes, key=votes.__getitem__))
        return text.removesuffix("'s").removesuffix("’s")
