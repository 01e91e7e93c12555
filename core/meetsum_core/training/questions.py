"""Where the answers to QMSum's questions lie. Topics' titles and minutes' sentences stand in for more."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import Ridge

from meetsum_core.annotations import Annotations, Passage
from meetsum_core.common.arrays import Bools, Floats, Ints
from meetsum_core.models import Arrays, Models, pack_words
from meetsum_core.models.network import standardized
from meetsum_core.questions.matching import Matches
from meetsum_core.questions.model import QuestionModel, gist, softmax
from meetsum_core.questions.parsing import Question, parse
from meetsum_core.questions.passages import Passages
from meetsum_core.training.data import fitting_names, labelled
from meetsum_core.training.held_out import fold_of

_FOLDS = 6
_USUAL_SHARE, _USUAL_WEIGHT = 0.3, 3  # of a word's mentions that lie in the answer
_STRICTNESS = 6  # the power of a passage's overlap with the answer that it is credited with
_NETWORKS, _UNITS, _EPOCHS, _RATE, _DECAY = 3, 24, 5, 0.003, 0.007
_SENTENCES, _SHORTEST, _LONGEST = 8, 80, 1200  # of a meeting's minutes; the words that their links span
_KINDS = 3  # questions, titles, sentences


@dataclass(frozen=True)
class _Example:
    fold: int
    kind: int
    passages: Passages
    question: Question
    matches: Matches
    inside: Bools

    @property
    def target(self) -> Floats:
        """A distribution over the passages, by how nearly each is the answer."""
        words = self.passages.document.sizes * self.inside
        shared = self.passages.inside(words)
        credit: Floats = (shared / (self.passages.sizes + words.sum() - shared)) ** _STRICTNESS
        return credit / float(credit.sum())


def meetings() -> list[str]:
    return fitting_names(None, "train", "dev")


def fit(names: Sequence[str], models: Models) -> Arrays:
    examples = list(_examples(names, models))
    questions = [example for example in examples if example.kind == 0]
    # The network must meet the tables as they do on questions that they have not seen.
    unseen = [QuestionModel(_tables([e for e in questions if e.fold != fold])) for fold in range(_FOLDS)]
    matrices = [unseen[e.fold].matrix(e.passages, e.question, e.matches) for e in examples]
    return _tables(questions) | _network(matrices, examples)


def _examples(names: Sequence[str], models: Models) -> Iterator[_Example]:
    for name, meeting in zip(names, labelled(names, models), strict=True):
        document = meeting.analysis.document()
        passages = Passages(document, models)
        for kind, asked in _asked(meeting.annotations, document.sizes):
            question = parse(asked.text, document)
            inside = np.zeros(len(document), dtype=bool)
            for first, last in asked.spans:
                inside[first : last + 1] = True
            if question.subject and document.sizes[inside].any():
                matches = Matches(document, question.subject, models)
                yield _Example(fold_of(name, _FOLDS), kind, passages, question, matches, inside)


def _asked(annotations: Annotations, sizes: Ints) -> list[tuple[int, Passage]]:
    sentences = [
        Passage(sentence.text, ((sentence.links[0], sentence.links[-1]),))
        for reference in annotations.references
        for sentence in reference.minutes
        if len(sentence.links) > 1
        and _SHORTEST < sizes[sentence.links[0] : sentence.links[-1] + 1].sum() < _LONGEST
    ]
    kinds = annotations.questions, annotations.topics, sentences[:_SENTENCES]
    return [(kind, passage) for kind, passages in enumerate(kinds) for passage in passages]


def _tables(examples: Sequence[_Example]) -> Arrays:
    """How well each question word points at answers, and what answer to expect from a question's meaning."""
    shares = defaultdict(list)
    answers = []
    for example in examples:
        for word, said in zip(example.matches.words, example.matches.loose.T, strict=True):
            if said.any():
                shares[word].append(said[example.inside].sum() / said.sum())
        sums, weights = example.passages.meanings
        answers.append(sums[example.inside].sum(axis=0) / (weights[example.inside].sum() + 50))
    words = sorted(word for word in shares if len(shares[word]) > 1)
    seen = [*(shares[word] for word in words), []]
    reliability = [(sum(some) + _USUAL_SHARE * _USUAL_WEIGHT) / (len(some) + _USUAL_WEIGHT) for some in seen]
    ridge = Ridge(1.0, fit_intercept=False).fit([gist(example.matches) for example in examples], answers)
    return {
        "words": pack_words(words),
        "reliability": np.square(reliability).round(4),
        "expectations": ridge.coef_.T.round(4).astype(np.float32),
    }


def _network(matrices: Sequence[Floats], examples: Sequence[_Example]) -> Arrays:
    """The mean of a few networks, written as one wide one."""
    rows = np.vstack(matrices)
    mean, spread = rows.mean(axis=0), rows.std(axis=0).clip(1e-3)
    inputs = [standardized(matrix, mean, spread).astype(np.float32) for matrix in matrices]
    targets, kinds = [example.target for example in examples], [example.kind for example in examples]
    fitted = [_descend(inputs, targets, kinds, seed) for seed in range(_NETWORKS)]
    hidden, bias, output = map(np.hstack, zip(*fitted, strict=True))
    weights = {"mean": mean, "spread": spread, "hidden": hidden, "hidden_bias": bias}
    weights |= {"output": output / _NETWORKS, "output_bias": np.zeros(1)}
    return {f"network_{name}": values.round(5).astype(np.float32) for name, values in weights.items()}


def _descend(
    inputs: Sequence[NDArray[np.float32]], targets: Sequence[Floats], kinds: Sequence[int], seed: int
) -> list[Floats]:
    """Adam on the cross-entropy among each question's passages, a loss that scikit-learn lacks."""
    random = np.random.default_rng(seed)
    shapes = (inputs[0].shape[1], _UNITS), (_KINDS, _UNITS), _UNITS  # each kind has its own biases
    hidden, biases, output = weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    moments = [np.zeros((2, *values.shape)) for values in weights]
    order = np.concatenate([random.permutation(len(inputs)) for _ in range(_EPOCHS)])
    for step, index in enumerate(order):
        active = np.maximum(inputs[index] @ hidden + biases[kinds[index]], 0)
        error = (softmax(active @ output) - targets[index]).astype(np.float32)
        back = np.outer(error, output) * (active > 0)
        slopes = (
            inputs[index].T @ back,
            np.outer(np.arange(_KINDS) == kinds[index], back.sum(axis=0)),
            error @ active,
        )
        for values, (speed, power), slope in zip(weights, moments, slopes, strict=True):
            pull = slope + _DECAY * values
            speed += 0.1 * (pull - speed)
            power += 0.01 * (pull**2 - power)
            values[:] -= _RATE * (1 - step / len(order)) * speed / (np.sqrt(power) + 1e-6)
    return [values.astype(float) for values in (hidden, biases[0], output)]
