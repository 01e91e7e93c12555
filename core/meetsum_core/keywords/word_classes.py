"""Rough English parts of speech: what a word usually is, corrected by the words on either side.

tools/tabulate_word_classes.py makes the table, from WordNet and Brill's lexicon.
"""

import numpy as np

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.keywords.wording import Wording
from meetsum_core.models import Arrays, Models, WordIndex
from meetsum_core.text.function_words import word_set

PART = "word_classes"
NOUN, VERB, ADJECTIVE, ADVERB = range(4)

DETERMINERS = word_set("a an the my your our their his its any each every another no some these those")
_PREPOSITIONS = word_set("of for in on at with about from by into per without between")
_BEFORE_VERBS = word_set(
    """i you we they he she who to can could will would should might must may don't doesn't didn't can't won't
    i'll we'll you'll they'll it'll i'd we'd you'd i've we've you've they've i'm we're you're they're let's
    gonna wanna please just also really actually not be been"""
)
_AFTER_VERBS = DETERMINERS | word_set("it them me us him you this up out something")
_BY_ENDING = (
    (("ly",), (0.1, 0.0, 0.0, 0.9)),
    (("ed",), (0.0, 0.85, 0.15, 0.0)),
    (("ing",), (0.1, 0.9, 0.0, 0.0)),
    (("able", "ible", "ous", "ful", "less", "ive", "ical"), (0.05, 0.0, 0.95, 0.0)),
)


def guess_class(word: str) -> tuple[float, ...]:
    """For a word that the table lacks: most such words are names and technical nouns."""
    for endings, shares in _BY_ENDING:
        if word.endswith(endings) and len(word) > 4:
            return shares
    return (1.0, 0.0, 0.0, 0.0)


def _table(arrays: Arrays) -> tuple[WordIndex, Floats]:
    return WordIndex(arrays["words"]), arrays["percent"]


def token_classes(wording: Wording, models: Models) -> Floats:
    """The 1-best's tokens by classes, each row adding up to 1. In another language all pass for nouns."""
    document = wording.document
    if not document.is_english:
        return np.tile(guess_class(""), (len(wording.word), 1))
    (index, percent), words = models.load(PART, _table), document.layers[0].vocabulary
    places = index.find(words)
    usual = percent[places] / 100
    for unknown in np.flatnonzero(places < 0).tolist():
        usual[unknown] = guess_class(words[unknown])

    classes: Floats = usual[wording.word] + (0.02, 0.005, 0, 0)  # speakers make nouns and verbs of anything
    modifier: Bools = (classes[:, VERB] + classes[:, ADVERB] < 0.3) & document.is_content[wording.word]
    classes[:, VERB] *= (
        np.where(wording.follows(wording.is_among(DETERMINERS)), 0.03, 1)
        * np.where(wording.follows(wording.is_among(_PREPOSITIONS) | modifier), 0.4, 1)
        * np.where(wording.follows(wording.is_among(_BEFORE_VERBS)), 20, 1)
        * np.where(wording.precedes(wording.is_among(_AFTER_VERBS)), 8, 1)
    )
    classes[wording.capitalized, NOUN] += 20
    classes /= classes.sum(axis=1, keepdims=True)
    return classes
