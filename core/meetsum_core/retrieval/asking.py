"""Finds the lines that answer a question: as a few short passages, or as a ranking of one meeting."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, Ints, divide, logistic
from meetsum_core.models import Arrays, Models
from meetsum_core.results import Kind, Reason
from meetsum_core.retrieval.candidates import PossibleAnswers, candidates
from meetsum_core.retrieval.question import Question, parse
from meetsum_core.retrieval.scope import Hit, Scope
from meetsum_core.store.index import row_of
from meetsum_core.summarize.ranking import Ranking, best_first

PART = "answers"
_LENGTH, _PASSAGES = 150, 3  # of an answer, in words and in passages
_GAP = 10  # lines between two of one passage
_MOST_LINES = 500
_MARGIN = 5.0  # log odds under the best line's, from which a line is no longer on the subject
_LENGTH_COST = 0.3  # two short lines are likelier to hold the answer than a long one
_AS_GOOD = 2.0  # the same, within which the later of two rulings comes first
_SAME_SUBJECT = 0.9  # of the most of its words that are said around any of them
_FIGURE = re.compile(r"\b\d[\d.,:]*(?:\d|st|nd|rd|th)\b")
_NAMES_IT = 3.0
_NEARBY = 15  # lines
_INFORMATIVE, _REACH, _REACH_A_MENTION = 4, 120, 30  # words

Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Answer:
    meeting: int
    index: int
    evidence: dict[str, float]  # log odds
    item: int | None = None  # the key line of the item that it is quoted for
    is_replaced: bool = False  # by a later ruling

    @property
    def place(self) -> Place:
        return self.meeting, self.index

    @property
    def odds(self) -> float:
        return sum(self.evidence.values())

    @property
    def chance(self) -> float:
        return float(logistic(np.array(self.odds)))


def ask(scope: Scope, question: Question, models: Models) -> list[Hit]:
    """Best first, and none if nothing was said about it."""
    passages: list[list[Answer]] = []
    room = _LENGTH
    for answer in _answers(scope, question, models):
        home = next((passage for passage in passages if _continues(passage, answer, question)), None)
        if home is None and len(passages) < _PASSAGES:
            passages.append(home := [])
        if home is not None:
            home.append(answer)
            if (room := room - scope.talk(answer.meeting).sizes[answer.index]) <= 0:
                break
    return [
        scope.hit([(row_of(*each.place), each.chance) for each in passage], replaced=passage[0].is_replaced)
        for passage in passages
    ]


def _continues(passage: Sequence[Answer], answer: Answer, question: Question) -> bool:
    key = passage[0]
    if question.is_general:
        return (key.meeting, key.item) == (answer.meeting, answer.item)
    is_near = any(abs(other.index - answer.index) <= _GAP for other in passage)
    return is_near and (key.meeting, key.is_replaced) == (answer.meeting, answer.is_replaced)


def rank_about(scope: Scope, text: str, importance: Floats, models: Models) -> Ranking:
    """The order holds only utterances on the subject, and none if nothing was said about it."""
    question, (talk,) = parse(text, scope), map(scope.talk, scope.cards)
    if question.is_general and question.kind is None:  # "what did Ilse say?"
        wanted = [not question.speakers or speaker in question.speakers for speaker in talk.speakers]
        said = np.flatnonzero((np.array(talk.sizes) > 2) & wanted)
        return Ranking(importance, best_first(importance, said))
    found = {answer.index: answer for answer in _answers(scope, question, models)}
    scores = np.zeros(len(importance))
    scores[list(found)] = [answer.chance for answer in found.values()]

    def reasons(index: int) -> Iterator[Reason]:
        evidence = found[index].evidence if index in found else {}
        return (Reason(name, float(push)) for name, push in evidence.items() if push)

    return Ranking(scores, [(index, 0) for index in found], reasons)


def _answers(scope: Scope, question: Question, models: Models) -> list[Answer]:
    """Best first, and none if nothing was said about it."""
    if question.is_general:
        return list(islice(_of_items(scope, question), _MOST_LINES))
    if not question.subject:
        return []
    is_english = any(language.code == "en" for language in scope.languages)
    found = candidates(scope, question, models if is_english else None)
    arrays: Arrays = models.load(PART, dict)
    if not _was_said(found, question, arrays["silence"] if is_english else None):
        return []
    starts = np.cumsum([0, *(group.shape[1] for group in found.evidence.values())])[:-1]
    pushes = np.add.reduceat((found.matrix - arrays["usual"]) * arrays["weights"], starts, axis=1)
    evidence = dict(zip(found.evidence, pushes.T, strict=True))
    sizes = np.array([scope.talk(number).sizes[index] for number, index in found.places])
    wanted = sizes > 0
    if ((question.is_plain and len(question.subject) <= 2) or not is_english) and found.held.any():
        thick = _in_the_thick(found)
        evidence["its words"] = evidence["its words"] + _NAMES_IT * found.held * (2 * thick - 1)
        wanted &= _in_its_discussion(scope, found, sizes, thick)
    odds = np.where(wanted, sum(evidence.values()), -np.inf)
    wanted &= (sizes >= min(_INFORMATIVE, sizes[odds.argmax()])) & (odds >= odds.max() - _MARGIN)
    worth = odds - _LENGTH_COST * np.log1p(sizes)
    worth[odds.argmax()] = np.inf
    ranked = [
        Answer(*found.places[int(place)], {name: float(each[place]) for name, each in evidence.items()})
        for place in np.argsort(-worth, kind="stable")
        if wanted[place]
    ]
    ranked = _after_withdrawals(scope, ranked)
    around = dict(zip(found.places, found.around, strict=True))
    return _latest_first(scope, question, ranked, around) if question.asks_outcome else ranked


def _was_said(found: PossibleAnswers, question: Question, weights: Floats | None) -> bool:
    """Any price does not answer "the price of submarines", but a long question has words that nobody said."""
    words, least = len(question.subject), 0.01
    if weights is None or (question.is_plain and words <= 4):
        least = 0.5 if words <= 2 else 0.25
    if found.strength[0] < least:
        return False
    return bool(weights is None or found.held.max() > 0.99 or np.append(found.strength, 1) @ weights > 0)


def _in_the_thick(found: PossibleAnswers) -> Floats:
    """1 for the line among the most mentions of the subject, and little for one alone, as in an agenda."""
    meeting, index = np.array(found.places).T
    around = ((meeting[:, None] == meeting) & (abs(index[:, None] - index) <= _NEARBY)) @ found.held
    return divide(around, around.max())


def _in_its_discussion(scope: Scope, found: PossibleAnswers, sizes: Ints, thick: Floats) -> Bools:
    """The lines that name the subject and those soon after. In a long meeting people stay longer on one."""
    names_it = found.held >= found.held.max() / 2
    wanted: Bools = names_it.copy()
    left, last = 0, (0, 0)
    for place in sorted(range(len(sizes)), key=found.places.__getitem__):
        number, index = found.places[place]
        left = left - sizes[place] if last == (number, index - 1) else 0
        wanted[place] |= left > 0
        if names_it[place]:
            reach = min(_REACH, _REACH_A_MENTION * names_it.sum(), sum(scope.talk(number).sizes) // 12)
            left = thick[place] ** 2 * reach
        last = number, index
    return wanted


def _after_withdrawals(scope: Scope, ranked: list[Answer]) -> list[Answer]:
    """A line of an item that was taken back follows the line that takes it back."""
    kept: dict[Place, Answer] = {}
    for answer in ranked:
        talk = scope.talk(answer.meeting)
        items = (f for f in talk.findings if f.listed and answer.index in (f.index, *f.context))
        by = next((item.withdrawn_by for item in items if item.withdrawn_by is not None), answer.index)
        if is_replaced := by != answer.index and talk.sizes[by] > 0:
            kept.setdefault((answer.meeting, by), replace(answer, index=by))
        kept.setdefault(answer.place, replace(answer, is_replaced=is_replaced))
    return list(kept.values())


def _latest_first(
    scope: Scope, question: Question, ranked: list[Answer], around: Mapping[Place, float]
) -> list[Answer]:
    """Of the lines that answer about as well as the best, the latest ruling leads; a mention is none."""

    def text(answer: Answer) -> str:
        return scope.talk(answer.meeting).text(answer.index)

    def when(answer: Answer) -> tuple[int, int]:
        """One meeting may decide several things about a subject, but only one date, place or person."""
        return scope.cards[answer.meeting].day, answer.index * (question.kind is None and answer in rulings)

    standing = (answer for answer in ranked if not answer.is_replaced)
    fitting = [answer for answer in standing if not question.form or question.form.search(text(answer))]
    if not fitting:
        return ranked
    least = max(answer.odds for answer in fitting) - _AS_GOOD
    good = [answer for answer in fitting if answer.odds >= least]
    most = max(around.get(answer.place, 0) for answer in good)
    good = [a for a in good if a is fitting[0] or around.get(a.place, most) >= _SAME_SUBJECT * most]
    rulings = [answer for answer in good if answer.index in scope.talk(answer.meeting).decisions()]
    # "The 4th instead of the 25th" rules on whatever the 25th was for, without naming it.
    for answer in good if question.form else ():
        figures = set(_FIGURE.findall(text(answer))).difference(_FIGURE.findall(question.text))
        for index in scope.talk(answer.meeting).decisions():
            theirs = set(_FIGURE.findall(scope.talk(answer.meeting).text(index)))
            if index > answer.index and theirs & figures and theirs - figures:
                rulings += [answer, replace(answer, index=index)]
    latest = max(rulings or good, key=when)
    earlier = {answer.place for answer in rulings if when(answer) < when(latest)}
    others = (answer for answer in ranked if answer.place != latest.place)
    return [latest, *(replace(a, is_replaced=True) if a.place in earlier else a for a in others)]


def _of_items(scope: Scope, question: Question) -> Iterator[Answer]:
    """For "what was decided?" and "what does Kai need to do?": the latest meeting's first."""
    for number in reversed(list(scope.cards)):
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
