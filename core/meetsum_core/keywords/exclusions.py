"""What is never a keyword: the user's stop words, people's names, and the small change of conversation."""

import re
from collections.abc import Sequence

import numpy as np

from meetsum_core.common.arrays import Bools
from meetsum_core.keywords.wording import Wording
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import VAGUE, word_set
from meetsum_core.text.layers import Layer
from meetsum_core.text.names import speakers_by_word

StopPhrases = Sequence[Sequence[str]]  # the words of each of the user's entries

_HONORIFICS = word_set("mr mrs ms miss mister dr madam councilmember councilman councilwoman")
_ADDRESSES = _HONORIFICS | word_set(
    "thanks hi hey hello councillor councilor member mayor senator commissioner president professor"
)
_FIRST_NAMES = word_set("""
    aaron adam ahmed alan alex ali alice amanda amy ana andrea andrew andy anna anne anthony barbara ben bob
    brian carl carlos carol chen chris chuck claire dan daniel dave david debbie don doug ed elena elizabeth
    emily emma eric fatima fred gary george greg hannah helen ian jack james jane jason jeff jen jennifer
    jeremy jerry jessica jim joe john jon jonathan jose josh julia julie justin karen kate katie kelly ken
    kevin kim laura lee linda lisa liz luis luke maria martin mary matt matthew michael michelle mike mohammed
    nancy nick olga omar patrick paul pete peter phil priya rachel raj rebecca richard rick rob robert ryan
    sam sara sarah scott sean simon sophie stephen steve sue susan thomas tim tom tony wei zach
""")
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th|s|am|pm)?")
_MOST_LETTERS = 40
_MOST_PARTS = 5  # of one piece: more is an address or a code


def stopped(document: Document, layer: Layer, stops: StopPhrases) -> Bools:
    """The tokens that say a stop word, in any inflection, or a whole stop phrase."""
    numbers = {term: number for number, term in enumerate(document.terms)}
    terms = document.term_of[layer.word]
    marked = np.zeros(len(terms), dtype=bool)
    for entry in stops:
        wanted = [numbers.get(stem, -1) for stem in document.language.stem(entry)]
        if wanted and -1 not in wanted:
            starts = np.flatnonzero(terms[: len(terms) - len(wanted) + 1] == wanted[0])
            places = starts[:, None] + np.arange(len(wanted))
            marked[places[(terms[places] == wanted).all(axis=1)]] = True
    return marked


def eligible(wording: Wording, stops: StopPhrases) -> Bools:
    """The tokens of the 1-best that a keyword may be made of."""
    document = wording.document
    is_word = [len(word) <= _MOST_LETTERS and not _NUMBER.fullmatch(word) for word in document.words]
    keep: Bools = (document.is_content & np.array(is_word, dtype=bool))[wording.word]
    keep &= ~wording.is_among(VAGUE | _HONORIFICS) & ~wording.in_address
    keep &= np.bincount(wording.piece)[wording.piece] <= _MOST_PARTS
    ruled_out = stopped(document, document.layers[0], stops) | _speakers(wording)
    if document.is_english:
        ruled_out |= _addressed(wording) | _first_names(wording)
    # A phrase takes whole pieces, so "Ilse-style" goes with "Ilse".
    return keep & ~np.isin(wording.piece, wording.piece[ruled_out & document.is_content[wording.word]])


def _speakers(wording: Wording) -> Bools:
    """Where the text has capitals, a speaker named Mark leaves "mark" alone."""
    names = set(speakers_by_word(wording.document))
    named = wording.is_among(frozenset(names | {f"{name}'s" for name in names}))
    return named & ~wording.lower_case if wording.capitalized.any() else named


def _addressed(wording: Wording) -> Bools:
    """The names of those who are thanked or called by a title: the speakers, in a file that labels none."""
    thank_you = np.roll(wording.is_among(frozenset({"thank"})), 1) & wording.is_among(frozenset({"you"}))
    called = np.roll(wording.is_among(_ADDRESSES) | thank_you, 1) & ~wording.opens_sentence
    called |= np.roll(wording.is_among(_HONORIFICS), 1)
    is_name = wording.term_means(called & ~wording.lower_case) > 0.1
    return is_name[wording.term] & ~wording.lower_case


def _first_names(wording: Wording) -> Bools:
    """Those said alone. With a surname they may be a subject, not someone in the room."""
    surname = wording.capitalized & wording.document.is_content[wording.word]
    return wording.is_among(_FIRST_NAMES | {f"{name}'s" for name in _FIRST_NAMES}) & ~wording.precedes(
        surname
    )
