"""The speaker paper's filter, and its length, location and similarity features at each level (section 3)."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide, run_numbers, sum_by
from meetsum_core.settings import LEVELS, PAPER_NORM
from meetsum_core.text.document import Counts, Document
from meetsum_core.text.lexicon import Lexicon

_PLACES = tuple(f"{unit} {side}" for unit in ("seconds", "DAs", "words") for side in ("before", "after"))
FAMILIES = {"length": ("seconds", "words"), "location": _PLACES, "similarity": ("similarity",)}
FEATURES = tuple(name for names in FAMILIES.values() for name in names)

Mix = dict[str, tuple[str, ...]]  # family -> the levels at which it is given

# The best rows of the paper's Table 3.
_HUMAN_MIX: Mix = {"length": ("mt", "spkr"), "location": ("spkr", "turn"), "similarity": ("spkr",)}
_ASR_MIX: Mix = {"length": ("mt",), "location": LEVELS, "similarity": ("spkr",)}


@dataclass(frozen=True)
class PaperFeatures:
    candidates: Ints  # the utterances that pass the filter
    values: dict[tuple[str, str], Floats]  # (feature, level) -> a value for each candidate

    def matrix(self, columns: Iterable[tuple[str, str]]) -> Floats:
        return np.column_stack([self.values[column] for column in columns])


def mix_of(norm: tuple[str, ...], is_asr: bool) -> Mix:
    if norm == PAPER_NORM:
        return _ASR_MIX if is_asr else _HUMAN_MIX
    return dict.fromkeys(FAMILIES, norm)


def columns_of(mix: Mix) -> list[tuple[str, str]]:
    return [(name, level) for family, levels in mix.items() for name in FAMILIES[family] for level in levels]


def paper_features(document: Document, lexicon: Lexicon) -> PaperFeatures:
    counts = document.term_counts.where(~lexicon.is_stop(document)[document.term_counts.column])
    # With n-best input an utterance passes when it more likely than not holds a content word.
    candidates = np.flatnonzero(sum_by(counts.row, counts.value, len(document)) >= 0.5)
    amounts = {
        "seconds": document.seconds[candidates],
        "DAs": np.ones(len(candidates)),
        "words": document.expected_sizes[candidates],
    }
    idf = lexicon.idf(document, "utterances")
    similarity = _similarity_to_meeting(counts, idf, len(document))[candidates]
    raw = {"seconds": amounts["seconds"], "words": amounts["words"], "similarity": similarity}
    speaker = document.speaker[candidates]  # so turns are formed after filtering
    # At each level, the number of the group that an utterance is measured against.
    groups = {"mt": np.zeros_like(speaker), "spkr": speaker, "turn": run_numbers(speaker)}
    values: dict[tuple[str, str], Floats] = {}
    for level, group in groups.items():
        values |= {(name, level): _over_maximum(value, group) for name, value in raw.items()}
        for unit, amount in amounts.items():
            values[f"{unit} before", level], values[f"{unit} after", level] = _before_and_after(amount, group)
    return PaperFeatures(candidates, values)


def cosines(vectors: Counts, target: Floats, rows: int) -> Floats:
    """The cosine between each row and a dense vector."""
    products = sum_by(vectors.row, vectors.value * target[vectors.column], rows)
    return divide(products, np.sqrt(sum_by(vectors.row, vectors.value**2, rows) * (target**2).sum()))


def _similarity_to_meeting(counts: Counts, idf: Floats, rows: int) -> Floats:
    meeting = np.sqrt(sum_by(counts.column, counts.value, len(idf))) * idf
    return cosines(counts._replace(value=np.sqrt(counts.value) * idf[counts.column]), meeting, rows)


def _over_maximum(values: Floats, group: Ints) -> Floats:
    maxima = np.zeros(group.max(initial=0) + 1)
    np.maximum.at(maxima, group, values)
    return divide(values, maxima[group])


def _before_and_after(amounts: Floats, group: Ints) -> tuple[Floats, Floats]:
    """The portion of its group's total that comes before each utterance, and the portion after."""
    totals = sum_by(group, amounts, 0)
    order = np.argsort(group, kind="stable")
    through = np.empty(len(amounts))
    through[order] = np.cumsum(amounts[order])
    through -= (np.cumsum(totals) - totals)[group]
    # Rounding keeps the sums' noise from parting equal scores.
    before, after = (through - amounts).round(6), (totals[group] - through).round(6)
    return divide(before, totals[group]), divide(after, totals[group])
