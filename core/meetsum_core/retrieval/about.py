"""A question put to one meeting, as a ranking of its lines."""

from collections.abc import Iterator

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.results import Reason
from meetsum_core.retrieval.answers import answers
from meetsum_core.retrieval.question import parse
from meetsum_core.retrieval.scope import Scope
from meetsum_core.summarize.ranking import Ranking, best_first


def rank_about(scope: Scope, text: str, importance: Floats) -> Ranking:
    """The order holds only utterances on the subject, and none if nothing was said about it."""
    ((number, card),) = scope.cards.items()
    question, talk = parse(text, scope.languages, card.speakers), scope.talk(number)
    wanted = np.array([not question.speakers or speaker in question.speakers for speaker in talk.speakers])
    if question.is_general and question.kind is None:  # "what did Ilse say?"
        return Ranking(
            importance, best_first(importance, np.flatnonzero(wanted & (np.array(talk.sizes) > 2)))
        )
    scores, evidence = np.zeros(len(importance)), {}
    if question.is_general:
        for item in talk.findings:
            stands = item.kind == question.kind and item.listed and item.withdrawn_by is None
            if stands and (
                item.owner in question.speakers if item.owner and question.speakers else wanted[item.index]
            ):
                for index in (item.index, *item.context):
                    scores[index], evidence[index] = item.score, {"its kind": item.score}
    else:
        for answer in answers(scope, question):
            scores[answer.index], evidence[answer.index] = answer.chance, answer.evidence

    def reasons(index: int) -> Iterator[Reason]:
        return (Reason(name, float(push)) for name, push in evidence.get(index, {}).items() if push)

    return Ranking(scores, [(index, 0) for index in evidence], reasons)
