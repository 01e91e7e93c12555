"""Signals from what an utterance says, measured against its own meeting, so that they serve any field."""

import numpy as np

from meetsum_core.common.arrays import Floats, divide, row_cosines, running_totals, sum_by, window_sum
from meetsum_core.summarize.best.candidates import Candidates
from meetsum_core.summarize.best.series import percentile, window_mean
from meetsum_core.summarize.features import cosines
from meetsum_core.text.document import Counts
from meetsum_core.text.vectors import word_vectors

_REACHES = (4, 25, 150, 900)  # utterances: an exchange, a point, a topic, an hour
_DIMENSIONS = 48


def key_terms(candidates: Candidates) -> list[Floats]:
    row, term, present = candidates.terms
    rarity = candidates.term_rarity
    frequency = sum_by(term, present, len(rarity))
    by_speaker = Counts.add_up(candidates.speaker[row], term, present)
    speakers = sum_by(by_speaker.column, by_speaker.value.clip(max=1), len(rarity))
    salience = np.log(frequency.clip(1)) * rarity
    salience = divide(salience, salience[term].mean())
    columns = []
    for weight in (rarity, salience, rarity * (frequency < 1.5), rarity * np.log(speakers.clip(1))):
        cells = weight[term] * present
        density = divide(candidates.over_terms(cells), candidates.sizes)
        columns += [np.log1p(candidates.over_terms(cells)), candidates.top_term(cells), density]
        columns.append(window_mean(density, -10, 10))
    vectors = Counts(row, term, present * rarity[term])
    return [*columns, percentile(cosines(vectors, np.sqrt(frequency) * rarity, len(candidates)))]


def first_mentions(candidates: Candidates) -> list[Floats]:
    """Whether an utterance brings up words that the talk then stays with."""
    row, term, present = candidates.terms
    weight = present * candidates.term_rarity[term]
    # All mentions on one line, term after term, with a gap between terms that no reach can cross.
    spots = term * (len(candidates) + max(_REACHES) + 1) + row
    order = np.argsort(spots)
    line, mentions_before = spots[order], running_totals(present[order])

    def mentions(first: int, last: int) -> Floats:
        counts = np.empty(len(line))
        lower, upper = (np.searchsorted(line, line + offset) for offset in (first, last + 1))
        counts[order] = mentions_before[upper] - mentions_before[lower]
        return counts

    columns, openings = [], []
    for reach in _REACHES:
        earlier, later = mentions(-reach, -1), np.log1p(mentions(1, reach))
        opening = later / (1 + earlier) ** 2
        openings.append(np.log1p(candidates.over_terms(weight * opening)))
        others = (np.log1p(earlier), later, (1 - earlier).clip(0))
        columns += [np.log1p(candidates.over_terms(weight * cells)) for cells in others]
        columns.append(candidates.top_term(weight * opening))
    around = (window_mean(openings[2], *window) for window in ((-8, -1), (1, 8), (-30, -1), (1, 30)))
    return [*columns, *openings, *around]


def meaning(candidates: Candidates) -> list[Floats]:
    """Closeness in word-vector space to the whole meeting, to the talk before and to the talk after."""
    document = candidates.document
    row, word, count = candidates.words.where(document.is_content[candidates.words.column])
    weights = (count * candidates.word_rarity[word]).astype(np.float32)
    cells = word_vectors(document, candidates.models)[word, :_DIMENSIONS] * weights[:, None]
    vectors = np.add.reduceat(cells, np.searchsorted(row, np.arange(len(candidates)))).astype(float)
    whole = vectors.mean(axis=0, keepdims=True)
    central = row_cosines(vectors, whole)
    columns = [percentile(central), central - central.mean()]
    vectors -= whole / 2  # what all utterances share would drown what tells them apart
    for reach in (3, 12, 50):
        earlier, later = window_sum(vectors, -reach, -1), window_sum(vectors, 1, reach)
        pairs = (vectors, earlier), (vectors, later), (earlier, later), (earlier + later, whole)
        columns += [row_cosines(*pair) for pair in pairs]
    return columns
