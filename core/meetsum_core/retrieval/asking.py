"""Shapes the lines that answer a question into a few short passages."""

from collections.abc import Sequence

from meetsum_core.models import Models
from meetsum_core.retrieval.answers import Answer, answers
from meetsum_core.retrieval.question import Question
from meetsum_core.retrieval.scope import Hit, Scope
from meetsum_core.store.index import row_of

ANSWER_LENGTH = 150  # words
_PASSAGES = 3
_REACH = 10  # lines between two of one passage


def ask(scope: Scope, question: Question, models: Models) -> list[Hit]:
    """Best first, and none if nothing was said about it."""
    passages: list[list[Answer]] = []
    room = ANSWER_LENGTH
    for answer in answers(scope, question, models):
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
    is_near = any(abs(other.index - answer.index) <= _REACH for other in passage)
    return is_near and (key.meeting, key.is_replaced) == (answer.meeting, answer.is_replaced)
