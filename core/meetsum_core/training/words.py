"""How many DAs, and how many meetings, hold each term."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from meetsum_core.models import Arrays, Models, pack_words
from meetsum_core.text.document import Counts
from meetsum_core.training.data import fitting_names, labelled


def meetings() -> list[str]:
    return fitting_names("icsi", "train")


def fit(names: Sequence[str], models: Models) -> Arrays:
    tables: dict[str, Counter[str]] = {"human": Counter(), "asr": Counter(), "meetings": Counter()}
    totals = Counter(meetings=len(names))
    for meeting in labelled(names, models):
        for side in meeting.sides:
            document = meeting.analysis.document(side)
            row, word, value = document.word_counts
            holding = np.bincount(Counts.add_up(row, document.term_of[word], value).column)
            tables[side.transcript].update(dict(zip(document.terms, holding.tolist(), strict=True)))
            totals[side.transcript] += len(document)
        tables["meetings"].update(meeting.analysis.document().terms)
    terms = sorted(term for term, count in (tables["human"] + tables["asr"]).items() if count > 1)
    arrays: Arrays = {"terms": pack_words(terms)}
    for name, table in tables.items():
        arrays[name] = np.array([*(table[term] for term in terms), 0], dtype=np.int32)
        arrays[f"{name}_total"] = np.array(totals[name])
    return arrays
