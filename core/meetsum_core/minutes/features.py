"""What the fitted model knows of an utterance. No feature names a word that belongs to one field."""

import numpy as np

from meetsum_core.arrays import Bools, Floats, divide, sum_by, window_sum
from meetsum_core.minutes.cues import Cues
from meetsum_core.models import Models
from meetsum_core.text.claims import is_number
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import BACKCHANNELS
from meetsum_core.text.stretches import Stretches
from meetsum_core.text.vectors import commonness, word_vectors

_DIMENSIONS = 32


def plain_features(document: Document, cues: Cues, general: Bools, models: Models) -> dict[str, list[Floats]]:
    """Columns by group. `general` marks the words that meetings of any field use."""
    layer, near = document.layers[0], Stretches(document)
    sizes = document.sizes.astype(float)

    def count(by_word: Floats | Bools | list[bool]) -> Floats:
        return sum_by(layer.row, np.asarray(by_word)[layer.word], len(document))

    uses = sum_by(document.term_counts.column, document.term_counts.value, len(document.terms))
    rarity = (commonness(document, models) - 5).clip(0)
    weight = count(document.is_content * np.log1p(uses[document.term_of]) * rarity)
    numbers = count([is_number(word) for word in document.words])
    asks = np.array([text.rstrip().endswith("?") for text in document.texts], dtype=float)
    agrees = (count([word in BACKCHANNELS for word in document.words]) >= sizes.clip(1)).astype(float)
    changes = (np.diff(document.speaker, prepend=0) != 0).astype(float)
    place = divide(np.cumsum(sizes) - sizes / 2, sizes.sum())
    shares = [
        divide(sum_by(document.speaker, said, 0), said.sum())[document.speaker]
        for said in (sizes, sizes * (place < 0.05), sizes * (place > 0.93))
    ]
    meanings = np.column_stack(
        [count(axis * general) for axis in word_vectors(document, models).T[:_DIMENSIONS]]
    )
    return {
        "line": [sizes, count(document.is_content), numbers, asks, weight, divide(weight, sizes)],
        "place": [
            place,
            *(np.exp(-sizes.sum() * (1 - place) / reach) for reach in (50, 200, 800)),
            *(np.exp(-sizes.sum() * place / reach) for reach in (200, 800)),
        ],
        "speaker": [*shares, near.total(changes, -60, 60), window_sum(agrees, 1, 4)],
        "neighbours": [
            near.total(values, -reach, reach)
            for values in (numbers, weight, asks, *cues.points.T.clip(0))
            for reach in (40, 200)
        ],
        "echoes": _echoes(document, near),
        "meanings": [*(near.total(meanings, -150, 150) / (near.total(sizes, -150, 150)[:, None] + 5)).T],
    }


def phrase_features(document: Document, likelihoods: Floats) -> list[Floats]:
    """From each section's probability by wording alone: the utterance's own, and that of the talk around."""
    near = Stretches(document)
    reaches = ((-40, 0), (0, 40), (-150, 150))
    return [*likelihoods.T, *(column for reach in reaches for column in near.total(likelihoods, *reach).T)]


def _echoes(document: Document, near: Stretches) -> list[Floats]:
    """How many terms are new, picked up from another speaker, about to be repeated, recalled or closed."""
    by_term = np.argsort(document.term_counts.column, kind="stable")
    row, term = document.term_counts.row[by_term], document.term_counts.column[by_term]
    again = np.diff(term, prepend=-1) == 0
    since = np.where(again, np.diff(np.cumsum(document.sizes)[row], prepend=0), np.inf)
    until, uses = np.roll(since, -1), np.bincount(term)[term]
    picked_up = (since < 100) & (np.diff(document.speaker[row], prepend=-1) != 0)
    kinds = (~again, picked_up, until < 100, again & (since > 500), np.isinf(until) & (uses > 3), uses > 5)
    counts = [sum_by(row, kind, len(document)) for kind in kinds]
    words = near.total(document.sizes.astype(float), -80, 80) + 5
    return [*counts, *(near.total(count, -80, 80) / words for count in counts)]
