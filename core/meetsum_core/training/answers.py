"""Weighs the evidence for a line as an answer, and fits when to say that nothing was said."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.errors import InputError
from meetsum_core.models import Arrays
from meetsum_core.results import Kind
from meetsum_core.retrieval.candidates import PossibleAnswers, candidates
from meetsum_core.retrieval.question import parse
from meetsum_core.training.calibration import Calibration
from meetsum_core.training.reranker.questions import of_topics

_SILENCE = 0.68  # the share of the questions about something never said that get nothing
_EXTRA_WEIGHT = 0.5
_PENALTY = 0.01

Posed = tuple[
    PossibleAnswers, Collection[int], bool
]  # with the lines that answer, and whether it is a corpus's or made up


def fit(held_out: Calibration) -> Arrays:
    if not held_out.has_questions:
        raise InputError("--part answers needs labels files that hold questions")
    return fit_posed(list(pose(held_out)))


def pose(held_out: Calibration) -> Iterator[Posed]:
    def ask(analysis: Analysis, text: str) -> PossibleAnswers:
        return candidates(analysis.scope(), parse(text, analysis.scope()), held_out.models)

    for analysis, labels in held_out.labelled:
        for question in labels.questions:
            yield ask(analysis, question.question), {number - 1 for number in question.lines}, False
        for made in of_topics(labels, len(analysis.meeting.utterances), Random(0)):
            if (
                parse(made.text, analysis.scope()).kind == Kind.DECISION
            ):  # few of its own ask what was decided
                yield ask(analysis, made.text), made.lines, True
    for _, case in held_out.annotated:
        for passage in case.annotations.questions:
            lines = {index for first, last in passage.spans for index in range(first, last + 1)}
            yield ask(case.analysis, passage.text), lines, True


def fit_posed(posed: Sequence[Posed]) -> Arrays:
    every = np.vstack([found.matrix for found, _, _ in posed])
    usual, scale = every.mean(axis=0), every.std(axis=0) + 1e-6
    lists: list[tuple[Floats, Bools, float]] = []
    for found, lines, is_extra in posed:
        if (right := np.array([index in lines for _, index in found.places])).any():
            lists.append(((found.matrix - usual) / scale, right, _EXTRA_WEIGHT if is_extra else 1))

    def loss(weights: Floats) -> tuple[float, Floats]:
        """Of drawing each line that answers."""
        total, slope = _PENALTY * weights @ weights, 2 * _PENALTY * weights
        for matrix, right, worth in lists:
            chances = log_softmax(matrix @ weights)
            total -= worth * chances[right].mean() / len(lists)
            slope += worth * (np.exp(chances) - right / right.sum()) @ matrix / len(lists)
        return float(total), slope

    # No evidence counts against a line: what offsets another in one meeting would not in an archive.
    weights = minimize(loss, np.zeros(len(usual)), jac=True, bounds=[(0, None)] * len(usual)).x / scale
    own = [(found.strength, bool(lines)) for found, lines, is_extra in posed if not is_extra]
    strengths, was_said = map(np.array, zip(*own, strict=True))
    silence = np.append(np.zeros(strengths.shape[1]), 1)
    if len(set(was_said)) > 1:
        spread = strengths.std(axis=0) + 1e-6
        slopes = LogisticRegression(C=0.1).fit(strengths / spread, was_said).coef_[0] / spread
        silence = np.append(slopes, -np.quantile(strengths[~was_said] @ slopes, _SILENCE))
    return {"usual": usual, "weights": weights, "silence": silence}
