"""Weighs the evidence for a line as an answer, and fits when to say that nothing was said."""

from collections.abc import Iterator
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.errors import InputError
from meetsum_core.models import Arrays
from meetsum_core.results import Kind
from meetsum_core.retrieval.candidates import candidates
from meetsum_core.retrieval.question import parse
from meetsum_core.retrieval.scope import Scope
from meetsum_core.training.data import Calibration, Lines, lines_of
from meetsum_core.training.questions import of_topics

_SILENCE = 0.68  # the share of the questions about something never said that get nothing
_EXTRA_WEIGHT = 0.5
_PENALTY = 0.01


def _questions(held_out: Calibration) -> Iterator[tuple[Scope, str, Lines, bool]]:
    """Each with the lines that answer it, and whether it is an extra one: a corpus's, or made up."""
    for analysis, labels in held_out.labelled:
        scope = analysis.scope()
        for question in labels.questions:
            yield scope, question.question, lines_of(question), False
        for made in of_topics(labels, len(analysis.meeting.utterances), Random(0)):
            if parse(made.text, scope).kind == Kind.DECISION:  # few of its own ask what was decided
                yield scope, made.text, made.lines, True
    for case in held_out.annotated:
        for passage in case.annotations.questions:
            yield case.analysis.scope(), passage.text, lines_of(passage), True


def fit(held_out: Calibration) -> Arrays:
    if not held_out.has_questions:
        raise InputError("--part answers needs labels files that hold questions")
    posed = [
        (candidates(scope, parse(text, scope), held_out.models), lines, is_extra)
        for scope, text, lines, is_extra in _questions(held_out)
    ]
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
