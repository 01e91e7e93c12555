"""Ranks what was said about a question."""

import numpy as np

from meetsum_core.arrays import Floats, window_sum
from meetsum_core.models import Models
from meetsum_core.questions.matching import Matches, is_english
from meetsum_core.questions.parsing import parse
from meetsum_core.summarize.ranking import Ranking, best_first
from meetsum_core.text.document import Document


def rank_about(document: Document, question: str, importance: Floats, models: Models) -> Ranking:
    english = is_english(document, models)
    asked = parse(question, document, english=english)
    matches = Matches(document, asked.subject, models, english=english)
    if not asked.subject or matches.coverage < 0.4:
        return Ranking(np.zeros(len(document)), [])
    own = matches.loose @ (matches.asked * np.log1p(len(document) / (1 + matches.loose.sum(axis=0))))
    scores = (own + window_sum(own, -15, 15) / 4) * np.minimum(document.sizes, 12) / 12
    return Ranking(
        scores, best_first(scores, np.flatnonzero((window_sum(own, -1, 1) > 0) & (document.sizes > 3)))
    )
