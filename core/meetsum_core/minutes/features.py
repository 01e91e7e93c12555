"""What the fitted model knows of an utterance. No feature names a word that belongs to one field."""

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, divide, row_cosines, running_totals, sum_by, window_sum
from meetsum_core.minutes.cues import Cues
from meetsum_core.models import Models
from meetsum_core.text.claims import is_number
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import BACKCHANNELS
from meetsum_core.text.stretches import Stretches
from meetsum_core.text.vectors import commonness, word_vectors


def plain_features(document: Document, cues: Cues, models: Models) -> dict[str, list[Floats]]:
    """Columns by group."""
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
    chair = sum_by(document.speaker, sizes * ((place < 0.05) | (place > 0.93)), 1).argmax()
    subjects = np.column_stack(
        [count(axis * document.is_content) for axis in word_vectors(document, models).T]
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
        "pace": _pace(document),
        "floor": _floor(document, near, document.speaker == chair),
        "cohesion": _cohesion(subjects, near, place),
    }


def phrase_features(document: Document, likelihoods: Floats) -> list[Floats]:
    """From each section's probability by wording alone: the utterance's own, and that of the talk around."""
    near = Stretches(document)
    reaches = ((-40, 0), (0, 40), (-150, 150))
    return [*likelihoods.T, *(column for reach in reaches for column in near.total(likelihoods, *reach).T)]


def _pace(document: Document) -> list[Floats]:
    """Words a second before and after: people slow down to think and to take notes."""
    order = np.argsort(document.starts, kind="stable")
    totals = running_totals(document.sizes[order])

    def said_by(seconds: int) -> Floats:
        return totals[np.searchsorted(document.starts[order], document.starts + seconds)]

    spans = ((-15, 0), (0, 15), (15, 45), (-60, 60))
    return [(said_by(last) - said_by(first)) / (last - first) for first, last in spans]


def _floor(document: Document, near: Stretches, is_chair: Bools) -> list[Floats]:
    """The shares of the talk around that its speaker and the chair have."""
    sizes = document.sizes.astype(float)
    by_speaker = np.argsort(document.speaker, kind="stable")
    # With the speakers' talk laid end to end, far apart, one search finds each line's own speaker near it.
    middles = (np.cumsum(sizes) - sizes / 2 + document.speaker * (sizes.sum() + 1000))[by_speaker]
    totals, back = running_totals(sizes[by_speaker]), np.argsort(by_speaker)
    shares = []
    for reach in (40, 200):
        first, last = np.searchsorted(middles, (middles - reach, middles + reach + 0.25))
        words = near.total(sizes, -reach, reach) + 1
        shares += [
            (totals[last] - totals[first])[back] / words,
            near.total(sizes * is_chair, -reach, reach) / words,
        ]
    return shares


def _cohesion(subjects: Floats, near: Stretches, place: Floats) -> list[Floats]:
    """How like the talk around is to the meeting, its end and its start, and to what precedes and follows."""
    here = near.total(subjects, -40, 40)
    pairs = [
        (subjects, subjects.sum(axis=0)),
        *((here, subjects[part].sum(axis=0)) for part in (place >= 0, place > 0.85, place < 0.15)),
        *((here, near.total(subjects, *reach)) for reach in ((-400, -60), (60, 400))),
        (near.total(subjects, -200, 0), near.total(subjects, 1, 200)),
    ]
    return [row_cosines(*pair) for pair in pairs]
