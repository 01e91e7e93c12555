"""Ranks what was said about a question."""

from collections.abc import Iterator, Mapping

import numpy as np

from meetsum_core.arrays import Bools, Floats, logistic
from meetsum_core.models import Models
from meetsum_core.questions.features import Talk
from meetsum_core.questions.matching import Matches
from meetsum_core.questions.model import PART, QuestionModel
from meetsum_core.questions.parsing import Question, parse
from meetsum_core.results import Reason
from meetsum_core.summarize.ranking import Ranking, best_first
from meetsum_core.text.document import Document

_NAMES_IT = 0.3  # the share of the subject that a line must hold to be about it wherever it stands
_MARGIN = 1.0  # log odds under the best place, for a line that does not name the subject
_REACH_A_MENTION, _LONGEST_REACH = 70, 400  # words
_FEW_MENTIONS, _NEXT_LINES = 3, 30  # lines; words
_PARAGRAPH = 220  # words of an answer that need not be within the margin
_OWN_WORDS, _IMPORTANCE, _CUES, _SPEAKER = 1.0, 0.5, 0.5, 1.0  # log odds


def rank_about(
    document: Document, question: str, importance: Floats, models: Models, names: Mapping[str, str]
) -> Ranking:
    """The order holds only utterances on the subject, and none if nothing was said about it."""
    asked = parse(question, document, names)
    if asked.is_general:
        return _without_subject(document, asked, importance, models)
    matches = Matches(document, asked.subject, models)
    if not matches.was_said:
        return Ranking(np.zeros(len(document)), [])

    talk, model = Talk(document, models), models.load(PART, QuestionModel)
    evidence = model.evidence(talk, matches, asked.speakers)
    place = np.sum(list(evidence.values()), axis=0)
    own = matches.loose @ model.term_weights(talk, matches)
    on_subject = _on_subject(talk, own, place, is_literal=bool(matches.exact.all(axis=1).any()))
    evidence["its words"] += _OWN_WORDS * own
    evidence["the speaker"] += _SPEAKER * _by_speakers(document, asked)
    standing = np.searchsorted(np.sort(importance), importance) / len(importance)  # methods' scales differ
    evidence["its importance"] = _IMPORTANCE * (standing - 0.5)
    if asked.section:
        evidence["its kind"] = _CUES * _cue_points(document, asked.section)
    odds = np.sum(list(evidence.values()), axis=0)

    def reasons(index: int) -> Iterator[Reason]:
        for group, pushes in evidence.items():
            if pushes[index]:
                yield Reason(group, float(pushes[index]))

    return Ranking(logistic(odds - place.max()), best_first(odds, np.flatnonzero(on_subject)), reasons)


def _on_subject(talk: Talk, own: Floats, place: Floats, *, is_literal: bool) -> Bools:
    """The lines that name the subject, and the informative ones in the thick of its discussion."""
    sizes = talk.document.sizes
    names_it = own >= min(_NAMES_IT, own.max())
    touches_it = own >= min(_NAMES_IT / 3, own.max())
    # The more often a subject comes up, and the longer the meeting, the longer people stay on it.
    reach = min(_LONGEST_REACH, _REACH_A_MENTION * int(touches_it.sum()), int(sizes.sum()) // 12)
    if is_literal and names_it.sum() <= _FEW_MENTIONS:  # those lines are the answer
        reach = min(reach, _NEXT_LINES)
    around = (
        (talk.near.total(own * touches_it, -reach, reach // 2) > 0)
        & (sizes >= 5)
        & _has_content(talk.document)
    )
    likeliest = np.flatnonzero(around)[np.argsort(-place[around], kind="stable")]
    beyond = likeliest[np.cumsum(sizes[likeliest]) - sizes[likeliest] >= min(_PARAGRAPH, reach * 2)]
    around[beyond] = place[beyond] >= place.max() - _MARGIN
    return around | (names_it & (sizes >= min(4, sizes[names_it].max())))


def _has_content(document: Document) -> Bools:
    return np.isin(np.arange(len(document)), document.term_counts.row)


def _without_subject(document: Document, asked: Question, importance: Floats, models: Models) -> Ranking:
    """For "what was decided?", "what did Ilse say?" and "what was discussed?"."""
    wanted = _by_speakers(document, asked) if asked.speakers else np.ones(len(document), dtype=bool)
    if asked.section is None:
        return Ranking(importance, best_first(importance, np.flatnonzero(wanted & _has_content(document))))
    from meetsum_core.minutes.cues import Cues
    from meetsum_core.minutes.items import find_items

    scores, order = np.zeros(len(document)), []
    for item in find_items(document, Cues(document), models)[asked.section]:
        if wanted[item.index] or item.owner in asked.speakers:
            scores[[item.index, *item.context]] = item.score
            order += [(index, 0) for index in (item.index, *item.context)]
    return Ranking(scores, order)


def _by_speakers(document: Document, asked: Question) -> Bools:
    return np.array([utterance.speaker in asked.speakers for utterance in document.utterances], dtype=bool)


def _cue_points(document: Document, section: str) -> Floats:
    from meetsum_core.minutes import SECTIONS
    from meetsum_core.minutes.cues import Cues

    return Cues(document).points[:, SECTIONS.index(section)].clip(0, 4)
