"""Where the answers to QMSum's questions lie."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from meetsum_core.arrays import Bools, divide, sum_by
from meetsum_core.models import Arrays, Models, pack_words
from meetsum_core.questions.features import PLACES, Talk
from meetsum_core.questions.matching import Matches
from meetsum_core.questions.model import QuestionModel, gist
from meetsum_core.questions.parsing import parse
from meetsum_core.training.data import fitting_names, labelled
from meetsum_core.training.held_out import fold_of

_FOLDS = 6
_INSIDE, _OUTSIDE = 25, 250  # utterances a question, so that a long answer weighs no more than a short one
_USUAL_SHARE, _USUAL_WEIGHT = 0.3, 3  # of a word's mentions that lie in the answer


@dataclass(frozen=True)
class _Example:
    fold: int
    talk: Talk
    matches: Matches
    speakers: frozenset[str]
    inside: Bools


def meetings() -> list[str]:
    return fitting_names(None, "train", "dev")


def fit(names: Sequence[str], models: Models) -> Arrays:
    examples = list(_examples(names, models))
    random = np.random.default_rng(0)
    rows, labels = [], []
    for fold in range(_FOLDS):
        # The regression must meet the tables as they do on questions that they have not seen.
        unseen = QuestionModel(_tables([example for example in examples if example.fold != fold]))
        for example in (example for example in examples if example.fold == fold):
            groups = unseen.features(example.talk, example.matches, example.speakers)
            inside = example.inside
            chance = np.where(inside, _INSIDE / inside.sum(), _OUTSIDE / len(inside))
            kept = (random.random(len(inside)) < chance) & (example.talk.sizes >= 5)
            rows.append(np.column_stack([column[kept] for columns in groups.values() for column in columns]))
            labels.append(inside[kept])
    matrix = np.vstack(rows)
    spread = matrix.std(axis=0).clip(1e-3)
    model = LogisticRegression(C=0.01, solver="newton-cholesky", tol=1e-6)
    model.fit((matrix - matrix.mean(axis=0)) / spread, np.concatenate(labels))
    return _tables(examples) | {"weights": (model.coef_[0] / spread).round(6)}


def _examples(names: Sequence[str], models: Models) -> Iterator[_Example]:
    for name, meeting in zip(names, labelled(names, models), strict=True):
        talk = Talk(meeting.analysis.document(), models)
        for passage in meeting.annotations.questions:
            question = parse(passage.text, talk.document)
            inside = np.zeros(len(talk.document), dtype=bool)
            for first, last in passage.spans:
                inside[first : last + 1] = True
            if question.subject and inside.any():
                matches = Matches(talk.document, question.subject, models)
                yield _Example(fold_of(name, _FOLDS), talk, matches, question.speakers, inside)


def _tables(examples: Sequence[_Example]) -> Arrays:
    """How well each question word points at answers, and what answer to expect from a question's meaning."""
    shares = defaultdict(list)
    answers = []
    for example in examples:
        for word, said in zip(example.matches.words, example.matches.loose.T, strict=True):
            if said.any():
                shares[word].append(said[example.inside].sum() / said.sum())
        sums, weights = example.talk.meanings
        places = sum_by((example.talk.place * PLACES).astype(np.intp), example.inside, PLACES)
        meaning = sums[example.inside].sum(axis=0) / (weights[example.inside].sum() + 50)
        answers.append(np.append(meaning, divide(places, places.sum()) - 1 / PLACES))
    words = sorted(word for word in shares if len(shares[word]) > 1)
    seen = [*(shares[word] for word in words), []]
    reliability = [(sum(some) + _USUAL_SHARE * _USUAL_WEIGHT) / (len(some) + _USUAL_WEIGHT) for some in seen]
    ridge = Ridge(1.0, fit_intercept=False).fit([gist(example.matches) for example in examples], answers)
    return {
        "words": pack_words(words),
        "reliability": np.square(reliability).round(4),
        "expectations": ridge.coef_.T.round(4).astype(np.float32),
    }
