"""Titles: of the noun phrases that a topic says, the one that is likeliest to name its subject."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.word_classes import ADJECTIVE, NOUN
from meetsum_core.text.function_words import word_set

_LINKS = word_set("of for in on to with")
# Over a letter for each token: Noun, Adjective, Gerund, number (1), Link, "the" (T) or other.
_PHRASE = re.compile(r"G?[NA][NA1]*(?<!A)(?:LT?[NA][NA1]*(?<!A))?|GT[NA]*N")
_MOST_TOKENS = 6
_USUAL_TERMS = 3.5  # of a labelled title
_FLATTENING = 0.6  # the words of one phrase tend to be in a title together
_FOR_REPEATS = 0.1  # what is said twice is a phrase, and no slip or misreading
_FOR_A_LINK = 0.9
_LONGEST = 60  # characters


def best_titles(candidates: Candidates, in_title: Floats) -> list[str | None]:
    """By the F-measure to be expected against a minute-taker's title. No two topics get the same."""
    wording, chances, kinds = candidates.wording, candidates.spread(in_title**_FLATTENING), _kinds(candidates)
    chances = np.where([kind == "1" for kind in kinds], np.roll(chances, 1), chances).tolist()
    terms, topic_of = wording.term.tolist(), np.searchsorted(candidates.edges, wording.row, "right") - 1
    said: defaultdict[tuple[int, tuple[int, ...]], list[range]] = defaultdict(list)
    for span in _phrases(candidates, kinds):
        said[topic_of.item(span.start), tuple(terms[span.start : span.stop])].append(span)

    def expected_f(spans: list[range]) -> float:
        span = spans[0]
        named = {terms[token]: chances[token] for token in span if kinds[token] in "NAG1"}
        value: float = sum(named.values()) / (len(named) + _USUAL_TERMS) * min(len(spans), 4) ** _FOR_REPEATS
        is_linked = "L" in kinds[span.start : span.stop]
        return (
            value
            * _FOR_A_LINK**is_linked
            * (len(named) == len(re.findall("[NAG1]", kinds[span.start : span.stop])))
        )

    titles: list[str | None] = [None] * (len(candidates.edges) - 1)
    used = set()
    for (topic, phrase), spans in sorted(said.items(), key=lambda pair: -expected_f(pair[1])):
        if titles[topic] is None and phrase not in used:
            text = wording.spelling([(span.start, span.stop) for span in spans])
            if len(text) <= _LONGEST:
                titles[topic] = text
                used.add(phrase)
    return titles


def _kinds(candidates: Candidates) -> str:
    wording, classes, words = candidates.wording, candidates.classes, candidates.wording.document.words
    is_number, is_gerund = (
        np.array([test(word) for word in words], dtype=bool)[wording.word]
        for test in (str.isdecimal, lambda word: word.endswith("ing"))
    )
    tests = {
        "N": candidates.eligible & ((classes[:, NOUN] > 0.4) | ~wording.opens_piece),
        "A": candidates.eligible & (classes[:, NOUN] + classes[:, ADJECTIVE] > 0.4),
        "G": candidates.eligible & is_gerund,
        "1": is_number & (np.roll(wording.capitalized, 1) | ~wording.opens_piece),  # as in "Gate 4"
        "L": wording.is_among(_LINKS),
        "T": wording.is_among(word_set("the")),
    }
    kinds = np.select(list(tests.values()), list(tests), "-")
    kinds[~wording.document.english_lines[wording.row]] = "-"
    # The first half of Wi-Fi or built-in is a part of whatever the whole is.
    kinds[np.append(~wording.opens_piece[1:], False) & (kinds != "-")] = "N"
    return "".join(kinds.tolist())


def _phrases(candidates: Candidates, kinds: str) -> Iterator[range]:
    """Whole pieces with no punctuation between them."""
    joined, opens = (
        [*flags.tolist(), last]
        for flags, last in ((candidates.wording.joined, False), (candidates.wording.opens_piece, True))
    )
    for match in re.finditer("[NAG]", kinds):
        start = match.start()
        for stop in range(start + 1, min(start + _MOST_TOKENS, len(kinds)) + 1) if opens[start] else ():
            if opens[stop] and _PHRASE.fullmatch(kinds, start, stop):
                yield range(start, stop)
            if not joined[stop] or kinds[stop] == "-":
                break
