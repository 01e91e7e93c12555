"""A question put to one meeting, as a ranking of its lines."""

from collections.abc import Iterator

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.models import Models
from meetsum_core.results import Reason
from meetsum_core.retrieval.asking import answers
from meetsum_core.retrieval.question import parse
from meetsum_core.retrieval.scope import Scope
from meetsum_core.summarize.ranking import Ranking, best_first


def rank_about(scope: Scope, text: str, importance: Floats, models: Models) -> Ranking:
    """The order holds only utterances on the subject, and none if nothing was said about it."""
    question, (talk,) = parse(text, scope), map(scope.talk, scope.cards)
    if question.is_general and question.kind is None:  # "what did Ilse say?"
        wanted = [not question.speakers or speaker in question.speakers for speaker in talk.speakers]
        said = np.flatnonzero((np.array(talk.sizes) > 2) & wanted)
        return Ranking(importance, best_first(importance, said))
    found = {answer.index: answer for answer in answers(scope, question, models)}
    scores = np.zeros(len(importance))
    scores[list(found)] = [answer.chance for answer in found.values()]

    def reasons(index: int) -> Iterator[Reason]:
        evidence = found[index].evidence if index in found else {}
        return (Reason(name, float(push)) for name, push in evidence.items() if push)

    return Ranking(scores, [(index, 0) for index in found], reasons)
