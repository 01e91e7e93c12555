"""How many DAs, and how many meetings, hold each term. A recognizer has common words of its own."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from meetsum_core.models import Arrays, Models, pack_words
from meetsum_core.settings import IDF_SOURCES, TRANSCRIPTS
from meetsum_core.text.document import Counts
from meetsum_core.training.data import fitting_names, open_cases


def meetings() -> list[str]:
    return fitting_names("icsi", "train")


def fit(names: Sequence[str], models: Models) -> Arrays:
    tables = {f"{side}_{source}": Counter[str]() for side in TRANSCRIPTS for source in IDF_SOURCES}
    totals = Counter[str]()
    for case in open_cases(names, models):
        for side in case.sides:
            document = case.analysis.document(side)
            row, word, value = document.word_counts
            holding = np.bincount(Counts.add_up(row, document.term_of[word], value).column)
            by_utterance, by_meeting = f"{side.transcript}_utterances", f"{side.transcript}_meetings"
            tables[by_utterance].update(dict(zip(document.terms, holding.tolist(), strict=True)))
            # A word that the recognizer always misses is no rarer for that, when an alternative brings it.
            tables[by_meeting].update({*document.terms, *case.analysis.document().terms})
            totals.update({by_utterance: len(document), by_meeting: 1})
    terms = sorted(t for t, n in (tables["human_utterances"] + tables["asr_utterances"]).items() if n > 1)
    arrays: Arrays = {"terms": pack_words(terms)}
    for name, table in tables.items():
        arrays[name] = np.array([*(table[term] for term in terms), 0], dtype=np.int32)
        arrays[f"{name}_total"] = np.array(totals[name])
    return arrays
