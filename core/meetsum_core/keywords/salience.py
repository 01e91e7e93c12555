"""How likely a minute-taker is to write a candidate down, and to put it in its topic's title."""

from typing import NamedTuple

import numpy as np

from meetsum_core.common.arrays import Floats, logistic
from meetsum_core.encoder.encoding import Encoding
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.evidence import gather_evidence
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
    wording = candidates.wording
    # With no model of the language: repeated words, long ones, and those that look like nouns.
    noun = wording.term_means(wording.capitalized | wording.follows(wording.is_among(_ARTICLES)))
    letters = np.array([len(word.encode()) for word in wording.document.words])[candidates.word]
    weight = np.log1p(candidates.count) * np.minimum(letters, 9) / 9 * (0.5 + noun[candidates.term])
    counted = weight / (1 + weight)
    is_english = 2 * candidates.total(wording.document.english_lines[wording.row]) > candidates.said
    if not is_english.any():
        return Salience(counted, counted**2)
    evidence = gather_evidence(candidates, encoding)
    written, in_title = (logistic(trees.predict(evidence)) for trees in models.load(PART, _trees))
    return Salience(np.where(is_english, written, counted), np.where(is_english, in_title, counted**2))


def _trees(arrays: Arrays) -> list[Trees]:
    return [
        Trees({name.removeprefix(field): array for name, array in arrays.items()})
        for field in Salience._fields
    ]
