"""The best passages for some words, across many meetings. It needs no model."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints
from meetsum_core.errors import InputError
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.retrieval.scope import Hit, Scope
from meetsum_core.store.index import CAPITALS, LINE_SHIFT, MEETING_SHIFT, WORDING_MASK, Card, place_of
from meetsum_core.text.function_words import FUNCTION_WORDS, acronyms
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.words import fold, tokenize

FEW_MEETINGS = 3  # derived lists are slow to make, and are searched in no more
_RECOGNIZED = 0.6  # the worth of a 1-best beside a human transcript that lacks the word
_ALTERNATIVE = 0.5
_NEIGHBOUR = 0.6
_PHRASE = 1.5
_BEST_LENGTH = 20  # words: a bare "The pump?" tells little, and a long line holds any word by chance
_STEPS = (-1, 1, -2, 2)


def search(
    scope: Scope, query: str, top: int = 10, depth: int = MAX_DEPTH, *, with_dropped: bool = False
) -> list[Hit]:
    """Best first. Words match by stem, the rarer counting for more; those in quotes only as a phrase."""

    def rows_of(phrase: str) -> Ints:
        kept = scope.rows(phrase)
        return np.append(kept, scope.rows(phrase, dropped=True)) if with_dropped else kept

    words, capitals = tokenize(scope.glossary.mend(query)), acronyms(query)
    if not words:
        raise InputError("the query holds no word to search for")
    content = [w + CAPITALS * (w in capitals) for w in words if w in capitals or w not in FUNCTION_WORDS]
    terms = dict(zip(ENGLISH.folded_stems(content or words)[1], content or words, strict=True)).values()
    required = list(filter(tokenize, re.findall('"([^"]+)"', fold(query)))) if content else [query]
    said = [rows_of(term) for term in terms]
    rows = np.unique(np.concatenate(said))
    for phrase in required:
        rows = rows[np.isin(rows, rows_of(phrase))]
    holds = np.column_stack([np.isin(rows, each) for each in said]) * _trust(scope, rows, depth)[:, None]
    is_whole = np.isin(rows, rows_of(query)) & holds.all(axis=1)
    # Each line in the wording that holds the most; the likelier wins a tie.
    order = np.lexsort((rows, -(holds > 0).sum(axis=1), ~is_whole, rows >> LINE_SHIFT))
    order = order[holds[order].any(axis=1)]
    order = order[np.diff(rows[order] >> LINE_SHIFT, prepend=-1) > 0]
    rows, holds, is_whole = rows[order], holds[order], is_whole[order]
    weights = np.log1p(sum(card.lines for card in scope.cards.values()) / (holds > 0).sum(axis=0).clip(1))
    is_dropped = np.isin(rows, scope.rows(*terms, dropped=True))
    helpers, recurs = _with_neighbours(rows >> LINE_SHIFT, holds, is_dropped)
    scores = holds @ weights * np.where(is_whole, _PHRASE, 1) * (1 + 0.03 * recurs)

    def hit(place: int) -> Hit:
        number, index = place_of(int(rows[place]))
        fit = 1 + 0.1 * abs(np.log(max(scope.talk(number).sizes[index], 1) / _BEST_LENGTH))
        quoted, score = rows[[place, *helpers[place][helpers[place] >= 0]]], float(scores[place] / fit)
        return scope.hit([(row, score) for row in quoted.tolist()], dropped=bool(is_dropped[place]))

    hits: list[Hit] = []
    for each in map(hit, np.lexsort((-_of_cards(scope, rows, lambda card: card.day), -scores)).tolist()):
        if len(hits) >= 3 * top:
            break
        if all(_phrase(scope, phrase) in _phrase(scope, each.line.text) for phrase in required):
            hits.append(each)
    return _apart(sorted(hits, key=lambda hit: -hit.line.score))[:top]


def _of_cards(scope: Scope, rows: Ints, field: Callable[[Card], int]) -> Ints:
    """For each row, what its meeting's card says."""
    values = np.array([field(scope.cards[number]) for number in scope.numbers.tolist()], dtype=np.intp)
    return values[np.searchsorted(scope.numbers, rows >> MEETING_SHIFT)]


def _trust(scope: Scope, rows: Ints, depth: int) -> Floats:
    """How surely each row's words were said; 0 for a wording that is not searched."""
    beside_human = (rows & WORDING_MASK > 0) & (_of_cards(scope, rows, lambda card: card.is_recognized) == 0)
    is_derived = beside_human & (_of_cards(scope, rows, lambda card: card.is_derived) > 0)
    rank = (rows & WORDING_MASK) - beside_human
    trust = np.where(beside_human, _RECOGNIZED, 1) * np.where(rank, _ALTERNATIVE * 0.98**rank, 1)
    return np.where((rank >= depth) | (is_derived & (len(scope.cards) > FEW_MEETINGS)), 0.0, trust)


def _with_neighbours(lines: Ints, holds: Floats, is_alone: Bools) -> tuple[Ints, Ints]:
    """Adds to `holds` the words that only a line nearby has. Returns their places, or -1, and a count."""
    own, helpers, recurs = holds.copy(), np.full((len(lines), len(_STEPS)), -1), np.zeros_like(lines)
    for column, step in enumerate(_STEPS):
        near = np.searchsorted(lines, lines + step).clip(max=len(lines) - 1)
        recurs += (is_near := (lines[near] == lines + step) & ~is_alone & ~is_alone[near])
        added = _NEIGHBOUR * own[near] * is_near[:, None] * (holds == 0)
        helpers[:, column] = np.where(added.any(axis=1), near, -1)
        holds += added
    return helpers, recurs


def _apart(hits: list[Hit]) -> list[Hit]:
    """No line is shown twice."""
    shown: set[tuple[int, int]] = set()
    kept = []
    for hit in hits:
        if (hit.meeting, hit.line.index) not in shown:
            quote = tuple(line for line in hit.quote if (hit.meeting, line.index) not in shown)
            kept.append(replace(hit, quote=quote))
            shown.update((hit.meeting, line.index) for line in hit.quote)
    return kept


def _phrase(scope: Scope, text: str) -> str:
    return f" {' '.join(tokenize(fold(scope.glossary.mend(text))))} "
