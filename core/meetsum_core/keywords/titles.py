"""Titles: of the noun phrases that a topic says, the one that is likeliest to name its subject."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.keywords.candidates import Candidates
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
        words = [token for token in spans[0] if kinds[token] in "NAG1"]
        named = {terms[token]: chances[token] for token in words}
        if len(named) < len(words):
            return 0
        value: float = sum(named.values()) / (len(named) + _USUAL_TERMS) * min(len(spans), 4) ** _FOR_REPEATS
        return value * _FOR_A_LINK if "L" in kinds[spans[0].start : spans[0].stop] else value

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
    wording, is_inner = candidates.wording, ~candidates.wording.opens_piece
    tests = {
        "N": candidates.is_noun | (candidates.eligible & is_inner),
        "A": candidates.may_modify,
        "G": candidates.eligible & wording.where(lambda word: word.endswith("ing")),
        "1": wording.where(str.isdecimal) & (np.roll(wording.capitalized, 1) | is_inner),  # as in "Gate 4"
        "L": wording.is_among(_LINKS),
        "T": wording.is_among({"the"}),
    }
    kinds = np.select(list(tests.values()), list(tests), "-")
    kinds[~wording.document.english_lines[wording.row]] = "-"
    # The first half of Wi-Fi or built-in is a part of whatever the whole is.
    kinds[np.append(is_inner[1:], False) & (kinds != "-")] = "N"
    return "".join(kinds.tolist())


def _phrases(candidates: Candidates, kinds: str) -> Iterator[range]:
    """Whole pieces with no punctuation between them."""
    joined = [*candidates.wording.joined.tolist(), False]
    opens = [*candidates.wording.opens_piece.tolist(), True]
    for match in re.finditer("[NAG]", kinds):
        start = match.start()
        for stop in range(start + 1, min(start + _MOST_TOKENS, len(kinds)) + 1) if opens[start] else ():
            if opens[stop] and _PHRASE.fullmatch(kinds, start, stop):
                yield range(start, stop)
            if not joined[stop] or kinds[stop] == "-":
                break
