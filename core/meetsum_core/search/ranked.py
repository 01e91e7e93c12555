"""The best passages for a query, across many meetings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.errors import InputError
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.results import Line
from meetsum_core.settings import Settings
from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.layers import Layer
from meetsum_core.text.terms import acronyms, distinct_terms, same_terms
from meetsum_core.text.words import tokenize

_FEW_MEETINGS = 3
_RECOGNIZED = 0.6  # the worth of a 1-best beside a human transcript that lacks the word
_ALTERNATIVE = 0.5
_NEIGHBOUR = 0.6
_PHRASE = 1.5
_BEST_LENGTH = 20  # words: a bare "The pump?" tells little, and a long line holds any word by chance


@dataclass(frozen=True, slots=True)
class Hit:
    meeting: str
    source: int  # the meeting's place among those searched, since two files can share a name
    line: Line  # in the wording that matched
    lines: tuple[Line, ...]  # the line among the neighbours that hold more of the query, in meeting order
    score: float
    recognized: bool  # the wording is a recognizer's
    derived: bool  # it is an alternative that was made from the 1-best, not by the recognizer


@dataclass(frozen=True)
class _Query:
    terms: Sequence[str]
    phrase: str  # all of it, in order
    required: Sequence[str]  # phrases
    capitals: dict[int, str]  # the terms, by place, that count only as acronyms
    depth: int


@dataclass(frozen=True, slots=True)
class _Candidate:
    hit: Hit  # not yet scored
    holds: Floats  # for each term, how surely the utterance says it
    boost: float


def search(
    query: str, analyses: Iterable[Analysis], top: int = 10, transcript: str = "human", depth: int = MAX_DEPTH
) -> list[Hit]:
    """Best first. Words match by stem and the rarer count for more; words in quotes must occur as a phrase.

    A recognizer's lists are searched beside the human text. Derived lists are slow to make, so they are
    searched only in a few meetings at a time, or in place of the human text with `transcript="asr"`.
    """
    asked = _parse(query, depth)
    rest = iter(analyses)
    first = list(islice(rest, _FEW_MEETINGS + 1))
    candidates: dict[tuple[int, int], _Candidate] = {}
    utterances = 0
    for source, analysis in enumerate(chain(first, rest)):
        utterances += len(analysis.meeting.utterances)
        sides = _sides(analysis, transcript, with_derived=len(first) <= _FEW_MEETINGS)
        for found in _candidates(analysis, source, sides, asked):
            candidates[source, found.hit.line.index] = found
    holding = sum((found.holds > 0 for found in candidates.values()), np.zeros(len(asked.terms)))
    return _best(candidates, np.log1p(utterances / np.maximum(holding, 1)), top)


def _parse(query: str, depth: int) -> _Query:
    words, capitals = tokenize(query), acronyms(query)
    if not words:
        raise InputError("the query holds no word to search for")
    content = [word for word in words if word in capitals or word not in FUNCTION_WORDS]
    terms = distinct_terms(content or words)
    required = re.findall('"([^"]+)"', fold(query)) if content else [query]
    return _Query(
        terms=terms,
        phrase=_phrase(query),
        required=[_phrase(text) for text in required if tokenize(text)],
        capitals={place: term for place, term in enumerate(terms) if term in capitals},
        depth=depth,
    )


def _sides(analysis: Analysis, transcript: str, *, with_derived: bool) -> list[str]:
    asr = analysis.meeting.asr
    if asr and (transcript == "asr" or not analysis.meeting.has_human):
        return ["asr"]
    return ["human", "asr"] if asr and (with_derived or not asr.derived) else ["human"]


def _candidates(analysis: Analysis, source: int, sides: list[str], query: _Query) -> Iterator[_Candidate]:
    """Each utterance that holds a term, in its wording that holds the most; the likelier wins a tie."""
    meeting, terms = analysis.meeting, query.terms
    best: dict[int, tuple[tuple[bool, int], Layer, int, bool, set[int]]] = {}
    for side in sides:
        document = analysis.document(Settings(transcript=side, nbest=query.depth))
        same = same_terms(document, terms)
        for rank, layer in enumerate(document.layers):
            for index, held in _terms_held(layer, same).items():
                text = layer.texts[index]
                held.difference_update(
                    at for at, term in query.capitals.items() if term not in acronyms(text)
                )
                merit = len(held) == len(terms) and query.phrase in _phrase(text), len(held)
                counts = held and all(phrase in _phrase(text) for phrase in query.required)
                if counts and (index not in best or merit > best[index][0]):
                    best[index] = merit, layer, rank, document.is_asr, held
    for index, ((whole, _), layer, rank, recognized, held) in sorted(best.items()):
        said = meeting.utterances[index]
        line = Line(index, said.id, said.speaker, said.start, said.end, layer.texts[index], 0.0, rank)
        derived = bool(rank and meeting.asr and meeting.asr.derived)
        holds = np.zeros(len(terms))
        holds[list(held)] = (_RECOGNIZED if recognized and len(sides) > 1 else 1) * (
            _ALTERNATIVE * 0.98**rank if rank else 1
        )
        fit = 1 / (1 + 0.1 * abs(np.log(max(layer.sizes[index], 1) / _BEST_LENGTH)))
        hit = Hit(meeting.name, source, line, (line,), 0.0, recognized, derived)
        yield _Candidate(hit, holds, float(fit) * (_PHRASE if whole else 1))


def _terms_held(layer: Layer, same: Bools) -> dict[int, set[int]]:
    held: dict[int, set[int]] = {}
    tokens, terms = same[layer.word].nonzero()
    for index, term in zip(layer.row[tokens].tolist(), terms.tolist(), strict=True):
        held.setdefault(index, set()).add(term)
    return held


def _best(candidates: dict[tuple[int, int], _Candidate], weights: Floats, top: int) -> list[Hit]:
    scored = []
    for (source, index), found in candidates.items():
        holds, lines, recurs = found.holds, [found.hit.line], 0
        for near in filter(None, (candidates.get((source, index + step)) for step in (-1, 1, -2, 2))):
            recurs += 1
            if (near.holds[holds == 0] > 0).any():
                holds = np.where(holds > 0, holds, _NEIGHBOUR * near.holds)
                lines.append(near.hit.line)
        scored.append((float(holds @ weights) * found.boost * (1 + 0.03 * recurs), found.hit, lines))
    hits: list[Hit] = []
    shown: set[tuple[int, int]] = set()
    for score, hit, lines in sorted(scored, key=lambda entry: -entry[0]):
        if len(hits) < top and (hit.source, hit.line.index) not in shown:
            fresh = [line for line in lines if (hit.source, line.index) not in shown]
            shown.update((hit.source, line.index) for line in fresh)
            key, *others = (replace(line, score=score) for line in fresh)
            in_order = tuple(sorted((key, *others), key=lambda line: line.index))
            hits.append(replace(hit, line=key, lines=in_order, score=score))
    return hits


def _phrase(text: str) -> str:
    return f" {' '.join(tokenize(fold(text)))} "
