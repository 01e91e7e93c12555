"""What is never a keyword: the user's stop words, people's names, and the small change of conversation."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from meetsum_core.common.arrays import Bools
from meetsum_core.keywords.wording import Wording
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import VAGUE, word_set
from meetsum_core.text.layers import Layer
from meetsum_core.text.people import speakers_by_word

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
    is_content = document.is_content[wording.word]
    keep = is_content & wording.where(lambda word: len(word) <= _MOST_LETTERS and not _NUMBER.fullmatch(word))
    keep &= ~wording.is_among(VAGUE | _HONORIFICS) & ~wording.in_address
    keep &= np.bincount(wording.piece)[wording.piece] <= _MOST_PARTS
    speakers = _named(wording, speakers_by_word(document.utterances))
    if wording.capitalized.any():  # then a speaker named Mark leaves "mark" alone
        speakers &= ~wording.lower_case
    ruled_out = stopped(document, document.layers[0], stops) | speakers
    if document.is_english:
        # With a surname, a first name may be a subject, and not someone in the room.
        alone = _named(wording, _FIRST_NAMES) & ~wording.precedes(wording.capitalized & is_content)
        ruled_out |= _addressed(wording) | alone
    # A phrase takes whole pieces, so "Ilse-style" goes with "Ilse".
    return keep & ~np.isin(wording.piece, wording.piece[ruled_out & is_content])


def _named(wording: Wording, names: Iterable[str]) -> Bools:
    return wording.is_among({form for name in names for form in (name, f"{name}'s")})


def _addressed(wording: Wording) -> Bools:
    """The names of those who are thanked or called by a title: the speakers, in a file that labels none."""
    thank_you = np.roll(wording.is_among({"thank"}), 1) & wording.is_among({"you"})
    called = np.roll(wording.is_among(_ADDRESSES) | thank_you, 1) & ~wording.opens_sentence
    called |= np.roll(wording.is_among(_HONORIFICS), 1)
    is_name = wording.term_means(called & ~wording.lower_case) > 0.1
    return is_name[wording.term] & ~wording.lower_case
