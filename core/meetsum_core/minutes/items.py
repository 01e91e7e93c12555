"""Chooses each section's items from the scored lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Floats, logistic
from meetsum_core.minutes.assignment import Assignments
from meetsum_core.minutes.context import context_of
from meetsum_core.minutes.cues import LIKELY, Cues
from meetsum_core.minutes.model import PART, MinutesModel
from meetsum_core.minutes.scoring import item_scores
from meetsum_core.models import Models
from meetsum_core.results import OUTCOMES, Finding, Kind
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.layers import stem_words
from meetsum_core.text.words import tokenize

_MOST_ITEMS = 30
_MOST_CANDIDATES = 120
_MOST_GUESSES = 5
_SAME_MOMENT = 15  # seconds
_SAME_WORDS = 0.7


def find_items(document: Document, cues: Cues, models: Models) -> list[Finding]:
    """Each section's items, best first."""
    scores = item_scores(document, cues, models.load(PART, MinutesModel).log_odds(document, cues, models))
    items: dict[str, Sequence[Finding]] = {
        kind.section: list(_distinct(kind, document, cues, scores[:, column], cues.points[:, column]))
        for column, kind in enumerate(OUTCOMES)
    }
    assignments = Assignments(document, cues.wording, models)
    items["actions"] = _assigned(items["actions"], assignments)
    return [finding for found in _listed_once(items).values() for finding in found]


def _listed_once(items: dict[str, Sequence[Finding]]) -> dict[str, Sequence[Finding]]:
    """A line that fits several sections stays in the one where it stands highest."""
    claims = sorted(
        (place, -item.score, section, item.index)
        for section, found in items.items()
        for place, item in enumerate(found)
    )
    home = {index: section for *_, section, index in reversed(claims)}
    return {name: [item for item in found if home[item.index] == name] for name, found in items.items()}


def _distinct(
    kind: Kind, document: Document, cues: Cues, scores: Floats, points: Floats
) -> Iterator[Finding]:
    """Best first, without the lines that an earlier item quotes, repeats or stands in for."""
    quoted: set[int] = set()
    listed: list[tuple[int, set[str]]] = []
    for index in np.argsort(-scores, kind="stable")[:_MOST_CANDIDATES].tolist():
        if np.isinf(scores[index]) or len(listed) == _MOST_ITEMS:
            break
        is_guess = points[index] < LIKELY
        crowded = any(
            abs(document.starts[index] - document.starts[other]) <= _SAME_MOMENT for other, _ in listed
        )
        if index in quoted or (is_guess and (crowded or len(listed) >= _MOST_GUESSES)):
            continue
        if (context := context_of(document, index, cues)) is None:
            continue
        words = [word for line in (index, *context) for word in tokenize(document.texts[line])]
        terms = set(stem_words([word for word in words if word not in FUNCTION_WORDS]))
        if terms and not any(_repeats(document, cues, (index, terms), other) for other in listed):
            quoted.update(context)
            listed.append((index, terms))
            yield Finding(kind, index, float(logistic(scores[index])), context)


def _repeats(document: Document, cues: Cues, item: tuple[int, set[str]], other: tuple[int, set[str]]) -> bool:
    (index, terms), (other_index, other_terms) = item, other
    if cues["vote"][index] and cues["vote"][other_index]:  # a council words all its motions alike
        return abs(index - other_index) <= 2 or terms == other_terms
    if (
        cues["i will"][index]
        and cues["i will"][other_index]
        and document.speaker[index] != document.speaker[other_index]
    ):
        return False
    return len(terms & other_terms) >= _SAME_WORDS * max(len(terms), (len(terms) + len(other_terms)) / 2)


def _assigned(actions: Sequence[Finding], assignments: Assignments) -> list[Finding]:
    """With owners and dates. A request and the answer that takes it on are one item."""
    assigned, quoted = [], set[int]()
    for action in actions:
        answer = assignments.acceptance(action.index)
        if quoted.isdisjoint((action.index, answer)):
            context = tuple(sorted({*action.context, answer} if answer else action.context))
            quoted.update((action.index, *context))
            owner, due = assignments.owner(action.index), assignments.due(action.index, context)
            assigned.append(replace(action, context=context, owner=owner, due=due))
    return assigned
