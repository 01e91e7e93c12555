"""How well each utterance, and the talk around it, fits a question."""

from functools import cached_property

import numpy as np

from meetsum_core.arrays import Floats, divide, sum_by
from meetsum_core.models import Models
from meetsum_core.questions.matching import Matches
from meetsum_core.text.document import Document
from meetsum_core.text.stretches import Stretches
from meetsum_core.text.vectors import commonness, word_vectors

PLACES = 10  # equal parts of a meeting
_REACHES = ((0, 0), (-40, 40), (-120, 120), (-300, 300), (-700, 700), (-250, 0), (0, 250), (-700, 0))
_BLOCK = 200  # words


class Talk:
    """What the features need of a document, whatever the question."""

    def __init__(self, document: Document, models: Models) -> None:
        self.document = document
        self.near = Stretches(document)
        self.sizes = document.sizes.astype(float)
        self.words_before = np.cumsum(self.sizes) - self.sizes / 2
        self.place = divide(self.words_before, self.sizes.sum() + 1)
        self._models = models

    @cached_property
    def meanings(self) -> tuple[Floats, Floats]:
        """Each utterance's sum of word vectors, less the meeting's average, and the weight of its words."""
        document, (row, word, count) = self.document, self.document.word_counts
        weight = count * (document.is_content * (commonness(document, self._models) - 5).clip(0))[word]
        axes = word_vectors(document, self._models).T * document.is_english
        sums = np.column_stack([sum_by(row, weight * axis[word], len(document)) for axis in axes])
        weights = sum_by(row, weight, len(document))
        return sums - np.outer(weights, divide(sums.sum(axis=0), weights.sum())), weights


def term_weights(talk: Talk, matches: Matches, reliability: Floats) -> Floats:
    """They add up to 1. A term counts if it is rare in general and said in few parts of the meeting."""
    blocks = (talk.words_before // _BLOCK).astype(np.intp)
    spread = np.array([len(np.unique(blocks[said > 0.5])) for said in matches.loose.T])
    weights = (
        matches.asked
        * reliability
        * np.log((blocks[-1] + 3) / (spread + 1))
        * (matches.log_ranks - 4).clip(1)
    )
    weights *= matches.loose.max(axis=0)
    return divide(weights, weights.sum())


def question_features(
    talk: Talk, matches: Matches, weights: Floats, speakers: frozenset[str], expected: Floats
) -> dict[str, list[Floats]]:
    """Columns by group. `expected` is the answer's likely meaning, then its share of each place."""
    document, near, sizes = talk.document, talk.near, talk.sizes

    def fit(reach: tuple[int, int]) -> Floats:
        mentions = near.total(matches.loose, *reach)
        return (mentions / (mentions + 1.5)) @ weights  # each further mention of a term adds less

    loose = [fit(reach) for reach in _REACHES]
    own = matches.loose @ weights
    named = np.array([utterance.speaker in speakers for utterance in document.utterances])
    sums, content = talk.meanings
    return {
        "its words": [*map(_relative, loose), loose[2], loose[3]],
        "its meaning": [
            near.total(sums @ meaning, -reach, reach) / (near.total(content, -reach, reach) + 20)
            for meaning in (weights @ matches.vectors, expected[:-PLACES])
            for reach in (80, 300)
        ],
        "the speaker": [
            np.where(named, 1.0, -float(named.any())),
            (near.total(sizes * named, -200, 200) / 400).clip(max=1) - named.any() * 0.25,
        ],
        "the place": [
            np.interp(talk.place, (np.arange(PLACES) + 0.5) / PLACES, expected[-PLACES:]),
            talk.words_before.clip(max=1500),
            (sizes.sum() - talk.words_before).clip(max=1500),
            divide(np.cumsum(own), own.sum()),
        ],
    }


def _relative(values: Floats) -> Floats:
    return divide(values, np.abs(values).max())
