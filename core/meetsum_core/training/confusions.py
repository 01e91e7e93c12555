"""What was really said where the corpora's recognizers wrote a word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from rapidfuzz.distance import Levenshtein

from meetsum_core.corpus.da_files import trimmed_asr
from meetsum_core.evaluation.cases import Case
from meetsum_core.models import Arrays, pack_words
from meetsum_core.text.alignment import spoken_words
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.words import tokenize

_REPAIRS_A_WORD = 6
_LEAST_ODDS = 0.001
_PRIOR_RIGHT = 3  # so that a rare word's two errors do not outweigh a common word's thousand


def fit(cases: Iterable[Case]) -> Arrays:
    truths: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for said, heard in _pairs(cases):
        readings = [[word] for word in heard]
        for edit in reversed(list(Levenshtein.editops(heard, said))):
            tag, place, said_place = edit.tag, edit.src_pos, edit.dest_pos
            if tag != "insert":
                readings[place][0] = said[said_place] if tag == "replace" else ""
            elif place:  # a missed word is restored after the one before it
                readings[place - 1].insert(1, said[said_place])
        for word, reading in zip(heard, readings, strict=True):
            truths[word][" ".join(reading).strip()] += 1
    table = [
        (word, truth, count / (counts[word] + _PRIOR_RIGHT))
        for word, counts in sorted(truths.items())
        for truth, count in _repairs(word, counts)[:_REPAIRS_A_WORD]
    ]
    words, repairs, odds = zip(*table, strict=True)
    return {"heard": pack_words(words), "said": pack_words(repairs), "odds": np.array(odds, dtype=np.float32)}


def _repairs(heard: str, truths: Counter[str]) -> list[tuple[str, int]]:
    """Those that bring a content word. Another filler or article would change no ranking."""
    least = max(2, _LEAST_ODDS * (truths[heard] + _PRIOR_RIGHT))
    return [(said, n) for said, n in truths.most_common() if n >= least and _terms(said) - _terms(heard)]


def _terms(text: str) -> set[str]:
    return set(ENGLISH.stem([w for w in tokenize(text) if len(w) > 1 and not ENGLISH.is_function_word(w)]))


def _pairs(cases: Iterable[Case]) -> Iterator[tuple[list[str], list[str]]]:
    for case in cases:
        if case.meeting.asr and case.source.path:
            # Straight from the file: a meeting's own lists would need the table that is being fitted.
            one_best = trimmed_asr(case.source.path.with_suffix(".da-asr"))
            yield from ((spoken_words(u.text), spoken_words(one_best(u))) for u in case.meeting.utterances)
