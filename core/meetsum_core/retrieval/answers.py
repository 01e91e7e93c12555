"""Finds the lines that answer a question."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from rapidfuzz import fuzz, process

from meetsum_core.common.arrays import Floats, Ints, divide, logistic
from meetsum_core.models import Models
from meetsum_core.results import Kind
from meetsum_core.retrieval.question import Question
from meetsum_core.retrieval.scope import Scope
from meetsum_core.retrieval.terms import CAPITALS, is_unspaced
from meetsum_core.store.index import LINE_SHIFT, MEETING_SHIFT
from meetsum_core.text.folding import fold

_READ = 14  # passages
_MOST_LINES = 500
_LEAST_PART = 5  # letters, for a word to be respelt or looked for inside others
_MISSPELT = 82  # the least likeness of letters, in percent


@dataclass(frozen=True, slots=True)
class Answer:
    meeting: int
    index: int
    evidence: dict[str, float]  # log odds
    item: int | None = None  # the key line of the item that it is quoted for
    is_replaced: bool = False  # by a later ruling

    @property
    def odds(self) -> float:
        return sum(self.evidence.values())

    @property
    def chance(self) -> float:
        return float(logistic(np.array(self.odds)))


def answers(scope: Scope, question: Question, models: Models) -> list[Answer]:
    """Best first, and none if nothing was said about it."""
    if question.is_general:
        return list(islice(_of_items(scope, question), _MOST_LINES))
    said = _mentions(scope, question)
    counts = np.zeros((len(said), len(scope.passages)))
    for row, lines in zip(counts, said, strict=True):
        np.add.at(row, np.searchsorted(scope.passages, lines << LINE_SHIFT, "right") - 1, 1)
    weights = np.log1p((len(scope.passages) + 1) / ((counts > 0).sum(axis=1) + 1))
    weights = divide(weights, weights.sum())
    if (weights @ (counts > 0)).max(initial=0) < (0.5 if len(said) <= 2 else 0.25):
        return []
    words = weights @ (counts / (counts + 0.6))
    words = words + 0.5 * _nearby(scope, words)
    found = []
    for passage in np.argsort(-words, kind="stable")[:_READ].tolist():
        number, lines = scope.lines_of(passage)
        talk = scope.talk(number)
        own = weights @ [
            np.isin(np.array(lines) + (number << MEETING_SHIFT - LINE_SHIFT), each) for each in said
        ]
        of_kind = {each.index for each in talk.findings if each.kind == question.kind and each.listed}
        for index, share in zip(lines, own.tolist(), strict=True):
            is_within = own[: index - lines.start].any() and own[index - lines.start :].any()
            if words[passage] > 0.5 * words.max() and talk.sizes[index] >= 4 and (share or is_within):
                evidence = {
                    "its passage": 4 * (words[passage] / words.max() - 1),
                    "its words": share + 0.1 * np.log(talk.sizes[index]),
                    "the speaker": float(talk.speakers[index] in question.speakers),
                    "its kind": 2.0 * (index in of_kind),
                }
                found.append(Answer(number, index, evidence))
    return sorted(found, key=lambda answer: -answer.odds)


def _of_items(scope: Scope, question: Question) -> Iterator[Answer]:
    """For "what was decided?" and "what does Kai need to do?": the latest meeting's first."""
    for number in reversed(scope.cards):
        if question.speakers and question.speakers.isdisjoint(scope.cards[number].people):
            continue
        talk = scope.talk(number)
        for item in sorted(talk.findings, key=lambda item: -item.score):
            stands = item.listed and item.withdrawn_by is None and question.kind in (None, item.kind)
            person = item.owner if item.kind == Kind.ACTION else talk.speakers[item.index]
            if stands and (not question.speakers or person in question.speakers):
                odds = {"its kind": float(np.log(max(item.score, 0.01) / max(1 - item.score, 0.01)))}
                lines = (index for index in (item.index, *item.context) if talk.sizes[index])
                yield from (Answer(number, index, odds, item.index) for index in lines)


def _mentions(scope: Scope, question: Question) -> list[Ints]:
    """For each word of the subject, the lines that say it, or write it as two words or as half of one."""
    joined = [
        (a, b, a + b) for a, b in pairwise(question.subject) if CAPITALS not in a + b and not is_unspaced(a)
    ]
    mentions = []
    for word in question.subject:
        forms = [word, *(whole for *parts, whole in joined if word in parts)]
        if len(word) >= _LEAST_PART and word.isalpha():
            if any(language.code != "en" for language in scope.languages):
                stems = [fold(language.stem([word])[0]) for language in scope.languages]
                forms += [term for term in scope.index.terms("") if any(stem in term for stem in stems)][:200]
            elif not len(scope.rows(*forms)):
                alike = process.extract(
                    word, scope.index.terms(word[:2]), scorer=fuzz.ratio, score_cutoff=_MISSPELT
                )
                forms += [f"{word[:cut]} {word[cut:]}" for cut in range(3, len(word) - 2)]
                forms += [term for term, _, _ in alike if len(word) > _LEAST_PART]
        mentions.append(np.unique(scope.rows(*forms) >> LINE_SHIFT))
    return mentions


def _nearby(scope: Scope, values: Floats, reach: int = 2) -> Floats:
    """The mean over the passages around each, within its meeting."""
    meeting = scope.passages >> MEETING_SHIFT
    sums = values.copy()
    for step in range(1, reach + 1):
        together = meeting[step:] == meeting[:-step]
        sums[step:] += values[:-step] * together
        sums[:-step] += values[step:] * together
    return sums / (2 * reach + 1)
