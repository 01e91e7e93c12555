"""Ranks what was said about a question."""

from collections.abc import Iterator, Mapping

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, divide, logistic
from meetsum_core.minutes import SECTIONS
from meetsum_core.minutes.cues import Cues
from meetsum_core.models import Models
from meetsum_core.questions.features import term_weights
from meetsum_core.questions.matching import Matches
from meetsum_core.questions.model import PART, QuestionModel
from meetsum_core.questions.parsing import Question, parse
from meetsum_core.questions.passages import Passages
from meetsum_core.results import Reason
from meetsum_core.summarize.ranking import Ranking, best_first
from meetsum_core.text.document import Document
from meetsum_core.text.stretches import Stretches

_NAMES_IT = 0.3  # the share of the subject that a line must hold to be about it wherever it stands
_LIKELY = 0.7  # of the best line's chance, for a line that does not name the subject
_ELSEWHERE = 0.03  # of the same, added to all, so that a line that names the subject can stand alone
_REACH_A_MENTION, _LONGEST_REACH, _NEXT_LINES = 120, 400, 30  # words
_PARAGRAPH = 220  # words of an answer that need not be likely
_OWN_WORDS, _IMPORTANCE, _CUES, _SPEAKER = 0.7, 0.4, 0.5, 0.8  # log odds


def rank_about(
    document: Document,
    cues: Cues,
    question: str,
    importance: Floats,
    models: Models,
    names: Mapping[str, str],
) -> Ranking:
    """The order holds only utterances on the subject, and none if nothing was said about it."""
    asked = parse(question, document, names)
    if asked.is_general:
        return _without_subject(document, cues, asked, importance, models)
    matches = Matches(document, asked.subject, models)
    if not matches.was_said:
        return Ranking(np.zeros(len(document)), [])

    passages, model = Passages(document, models), models.load(PART, QuestionModel)
    chances = model.chances(passages, asked, matches)
    weights = term_weights(passages, matches, model.reliability(matches)) * matches.loose.max(axis=0)
    own = matches.loose @ divide(weights, weights.sum())
    on_subject = _on_subject(document, matches, own, chances)
    evidence = {
        "its passage": np.log(chances / chances.max() + _ELSEWHERE),
        "its words": _OWN_WORDS * own,
        "the speaker": _SPEAKER * asked.said_by(document) * (1 + 2 * own),
    }
    standing = np.searchsorted(np.sort(importance), importance) / len(importance)  # methods' scales differ
    evidence["its importance"] = _IMPORTANCE * (standing - 0.5)
    if asked.section:
        evidence["its kind"] = _CUES * cues.points[:, SECTIONS.index(asked.section)].clip(0, 4)
    odds = np.sum(list(evidence.values()), axis=0)

    def reasons(index: int) -> Iterator[Reason]:
        for group, pushes in evidence.items():
            if pushes[index]:
                yield Reason(group, float(pushes[index]))

    return Ranking(logistic(odds), best_first(odds, np.flatnonzero(on_subject)), reasons)


def _on_subject(document: Document, matches: Matches, own: Floats, chances: Floats) -> Bools:
    """The lines that name the subject, and the informative ones in the thick of its discussion."""
    sizes, near = document.sizes, Stretches(document)
    names_it = own >= min(_NAMES_IT, own.max())
    touches_it = own >= min(_NAMES_IT / 3, own.max())
    is_literal = matches.exact.all(axis=1).any()

    def within(lines: Bools, first: int, last: int) -> Bools:
        return near.total(lines.astype(float), first, last) > 0

    # The more often a subject comes up, and the longer the meeting, the longer people stay on it.
    reach = min(_LONGEST_REACH, _REACH_A_MENTION * int(touches_it.sum()), int(sizes.sum()) // 12)
    if is_literal and names_it.sum() == 1:  # that line is the answer
        reach = min(reach, _NEXT_LINES)
    around = within(touches_it, -reach, reach // 8) & (sizes >= 5) & _has_content(document)
    if is_literal and len(matches.words) <= 2:  # a plain subject is dropped soon after it is last named
        between = within(names_it, -reach, 0) & within(names_it, 0, reach)
        around &= between | within(names_it, -_REACH_A_MENTION, _NEXT_LINES // 2)
    likeliest = np.flatnonzero(around)[np.argsort(-chances[around], kind="stable")]
    beyond = likeliest[np.cumsum(sizes[likeliest]) - sizes[likeliest] >= min(_PARAGRAPH, reach * 2)]
    around[beyond] = chances[beyond] >= _LIKELY * chances.max()
    return around | (names_it & (sizes >= min(4, sizes[names_it].max())))


def _has_content(document: Document) -> Bools:
    return np.isin(np.arange(len(document)), document.term_counts.row)


def _without_subject(
    document: Document, cues: Cues, asked: Question, importance: Floats, models: Models
) -> Ranking:
    """For "what was decided?", "what did Ilse say?" and "what was discussed?"."""
    wanted = asked.said_by(document) if asked.speakers else np.ones(len(document), dtype=bool)
    if asked.section is None:
        return Ranking(importance, best_first(importance, np.flatnonzero(wanted & _has_content(document))))
    from meetsum_core.minutes.items import find_items

    scores, order = np.zeros(len(document)), []
    for item in find_items(document, cues, models):
        if item.kind.section == asked.section and (wanted[item.index] or item.owner in asked.speakers):
            scores[[item.index, *item.context]] = item.score
            order += [(index, 0) for index in (item.index, *item.context)]
    return Ranking(scores, order)
