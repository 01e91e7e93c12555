"""How likely a minute-taker is to write a candidate down, and to put it in its topic's title."""

from typing import NamedTuple

import numpy as np

from meetsum_core.common.arrays import Floats, logistic, sum_by
from meetsum_core.encoder.encoding import Encoding, LineOutput, WordOutput
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.word_classes import NOUN, VERB
from meetsum_core.models import Arrays, Models
from meetsum_core.models.trees import Trees
from meetsum_core.text.function_words import word_set

PART = "keywords"
# Articles of German, Spanish, French, Italian, Portuguese and Dutch: a noun tends to follow.
_ARTICLES = word_set(
    "der die das den dem des ein eine einen einem einer el la los las un una del al le les du une il lo gli "
    "della o os a as um uma do da de het een"
)


class Salience(NamedTuple):
    """For each candidate, from 0 to 1."""

    written: Floats
    in_title: Floats


def salience(candidates: Candidates, encoding: Encoding, models: Models) -> Salience:
    document, wording = candidates.document, candidates.wording
    # The word that the meeting says most for each candidate's term.
    said = np.bincount(wording.word[candidates.eligible], minlength=len(document.words))
    by_term = np.lexsort((-said, document.term_of))
    usual_word = by_term[np.searchsorted(document.term_of[by_term], candidates.term)]
    # With no model of the language: repeated words, long ones, and those that look like nouns.
    noun = wording.term_means(wording.capitalized | wording.follows(wording.is_among(_ARTICLES)))
    letters = np.array([len(word.encode()) for word in document.words])[usual_word]
    weight = np.log1p(candidates.count) * np.minimum(letters, 9) / 9 * (0.5 + noun[candidates.term])
    counted = weight / (1 + weight)
    is_english = 2 * candidates.total(document.english_lines[wording.row]) > candidates.said
    if not is_english.any():
        return Salience(counted, counted**2)
    evidence = gather_evidence(candidates, encoding)
    written, in_title = (logistic(trees.predict(evidence)) for trees in models.load(PART, _trees))
    return Salience(np.where(is_english, written, counted), np.where(is_english, in_title, counted**2))


def gather_evidence(candidates: Candidates, encoding: Encoding) -> Floats:
    """Candidates by features of how much a topic is about them. None names a word, so all suit any field."""
    wording, count, term = candidates.wording, candidates.count, candidates.term
    pieces = encoding.first_pieces[wording.row] + candidates.document.layers[0].piece
    edges = np.searchsorted(wording.row, candidates.edges)
    into_topic = np.arange(len(pieces)) - np.repeat(edges[:-1], np.diff(edges))
    size = np.diff(edges)[candidates.topic]
    # How many times as often the topic says a term as the whole meeting does.
    lift = count / sum_by(term, count, 0)[term] * len(pieces) / size
    _, starts, among = np.unique(candidates.topic, return_index=True, return_inverse=True)
    features = [count, count / size, size, candidates.stretches(60), lift, into_topic[candidates.first]]
    features += [wording.term_means(candidates.classes[:, kind])[term] for kind in (NOUN, VERB)]
    of_words = logistic(encoding.word_odds[pieces].astype(float))
    titled, written = of_words[:, WordOutput.IN_TITLE], of_words[:, WordOutput.IN_MINUTES]
    worth = encoding.chances[LineOutput.WORTH, wording.row]
    for chances in (titled, written, worth, titled * np.exp(-into_topic / 100)):
        total = candidates.total(chances)
        features += [total, total / candidates.said, total / np.maximum.reduceat(total + 1e-9, starts)[among]]
    return np.column_stack(features)


def _trees(arrays: Arrays) -> list[Trees]:
    return [
        Trees({name.removeprefix(field): array for name, array in arrays.items()})
        for field in Salience._fields
    ]
