"""Which of a topic's words reach its title or the written minutes."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import Ridge

from meetsum_core.common.arrays import Bools, Floats, Ints, divide, logistic, sum_by
from meetsum_core.evaluation.keywords import chapterings, segments
from meetsum_core.keywords import find_candidates
from meetsum_core.keywords.evidence import gather_evidence
from meetsum_core.keywords.habits import profile_weights
from meetsum_core.models import Arrays, Models, pack_words
from meetsum_core.models.trees import Trees
from meetsum_core.training.boosting import fit_trees
from meetsum_core.training.data import fitting_names, labelled

_MOST_CANDIDATES = 100  # of a segment, by weight: the rest are hardly ever chosen
_DIRECTION_STRENGTH = 0.5  # in full, it carries one field's subjects over to the next
_HABIT_PRIOR = 2.0


def meetings() -> list[str]:
    return fitting_names(None, "train", "dev")


def fit(names: Sequence[str], models: Models) -> Arrays:
    """Trees, a direction, habits and cases: each is fitted to what the ones before it get wrong."""
    seen = list(_examples(names, models))
    matrix, vectors, said, count, written = map(np.concatenate, zip(*seen, strict=True))
    segment = np.repeat(np.arange(len(seen)), [len(example[0]) for example in seen])
    terms, first, term_of = np.unique(said, return_index=True, return_inverse=True)
    trees = fit_trees(matrix, written, depth=4, max_iter=80, min_samples_leaf=60, max_bins=63)
    odds = Trees(trees).predict(matrix)

    surplus, information = _newton_step(odds, written, term_of)
    # A term counts about once however often it is said, so that no field's favourites set the direction.
    ridge = Ridge(alpha=3).fit(
        vectors[first], (surplus / information).clip(-6, 6), sample_weight=information / (information + 10)
    )
    direction = (ridge.coef_ * _DIRECTION_STRENGTH).round(4)

    odds += vectors @ direction
    surplus, information = _newton_step(odds, written, term_of)
    habit = surplus / (information + _HABIT_PRIOR)

    cases = np.bincount(term_of)
    kept = cases > 1
    chance = logistic(odds + habit[term_of])
    profile = profile_weights(count, (cases * kept)[term_of], len(seen))
    order = np.argsort(term_of, kind="stable")
    order = order[kept[term_of[order]]]
    of_cases = {
        "weight": divide(profile, np.sqrt(sum_by(segment, profile**2, len(seen)))[segment]),
        "surplus": written - chance,
        "information": chance * (1 - chance),
    }
    return {
        **trees,
        "direction": direction,
        "terms": pack_words(terms[kept].tolist()),
        "habit": np.append(habit[kept], 0).round(2),
        "cases": np.append(cases[kept], 0).astype(np.int32),
        "case_segment": segment[order].astype(np.int16),
        **{f"case_{name}": values[order].round(2).astype(np.float16) for name, values in of_cases.items()},
    }


def _newton_step(odds: Floats, written: Bools, term_of: Ints) -> tuple[Floats, Floats]:
    """For each term, the log likelihood's slope and curvature in a shift of its log odds."""
    chance, terms = logistic(odds), term_of.max() + 1
    return sum_by(term_of, written - chance, terms), sum_by(term_of, chance * (1 - chance), terms)


def _examples(names: Sequence[str], models: Models) -> Iterator[tuple[np.ndarray, ...]]:
    for meeting in labelled(names, models):
        document = meeting.analysis.document()
        spans = segments(meeting.analysis.meeting, meeting.annotations)
        for chapters, group in chapterings(spans, len(document)):
            candidates = find_candidates(document, chapters, (), models)
            evidence = gather_evidence(candidates, models)
            matrix, terms = evidence.matrix, np.array(evidence.terms)
            weight = evidence.features["weight"] + 0.3 * np.log(candidates.meeting_count)
            for segment in group:
                inside = np.flatnonzero(candidates.edges[candidates.topic] == segment.first)
                rows = inside[np.argsort(-weight[inside], kind="stable")[:_MOST_CANDIDATES]]
                written = np.isin(terms[rows], list(segment.reference))
                yield matrix[rows], evidence.vectors[rows], terms[rows], candidates.count[rows], written
