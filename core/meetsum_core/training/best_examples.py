"""What `best` learns from: each meeting as its human transcript, its ASR, and two caption-like copies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Floats, Ints, divide, sum_by
from meetsum_core.corpus import catalog
from meetsum_core.corpus.captioned import as_captions
from meetsum_core.ingest import read_text
from meetsum_core.ingest.formats.dialogue_acts import parse_rows
from meetsum_core.models import Models
from meetsum_core.summarize.best.candidates import Candidates
from meetsum_core.summarize.best.model import Signals, measure, phrases
from meetsum_core.text.document import Document
from meetsum_core.text.ngrams import BUCKETS
from meetsum_core.training.data import Labelled, labelled

_EXTRACTED_SHARE = 0.4  # annotators extracted more DAs than they linked; those count for part of a link
_AMI_WEIGHT = 0.55  # AMI has twice the meetings, all about one product
_LABEL_COLUMN = 6


@dataclass(frozen=True)
class Example:
    meeting: str
    signals: Signals
    phrases: csr_array
    chance: Floats  # of being in the summary, above the meeting's mean
    worth: Floats  # the same, for each word that it costs
    weights: Floats


def examples(names: Sequence[str], models: Models) -> Iterator[Example]:
    for name, meeting in zip(names, labelled(names, models), strict=True):
        entry = catalog.find(name)
        if not (entry and meeting.annotations.references):
            continue
        sizes = meeting.analysis.document().sizes
        chance = (1 - _EXTRACTED_SHARE) * meeting.in_summary + _EXTRACTED_SHARE * _extracted(entry, meeting)
        for document, origins in _copies(meeting):
            candidates = Candidates(document, models)
            rows = len(candidates)
            merged = [(row, da) for row, index in enumerate(candidates.indices) for da in origins[index]]
            row, da = np.array(merged).T
            share = divide(sizes[da], sum_by(row, sizes[da], rows)[row])
            counts = phrases(candidates)
            yield Example(
                meeting=name,
                signals={group: values.astype(np.float32) for group, values in measure(candidates).items()},
                phrases=csr_array((counts.value, (counts.row, counts.column)), shape=(rows, BUCKETS)),
                chance=_centred(sum_by(row, share * chance[da], rows)),
                worth=_centred(sum_by(row, share * (chance / _word_cost(sizes))[da], rows)),
                weights=np.full(rows, _AMI_WEIGHT if entry.corpus == "ami" else 1.0),
            )


def _copies(meeting: Labelled) -> Iterator[tuple[Document, Sequence[tuple[int, ...]]]]:
    analysis = meeting.analysis
    for side in meeting.sides:
        yield analysis.document(side), [(index,) for index in range(len(analysis.meeting.utterances))]
    for labelled_cues in (True, False):
        copy, origins = as_captions(analysis.meeting, speakers=labelled_cues, times=labelled_cues)
        yield Analysis(copy).document(), origins


def _extracted(entry: catalog.Entry, meeting: Labelled) -> Floats:
    marked = {row[0] for row in parse_rows(read_text(entry.path()), entry.name) if row[_LABEL_COLUMN] == "+1"}
    return np.array(
        [utterance.id in marked for utterance in meeting.analysis.meeting.utterances], dtype=float
    )


def _word_cost(sizes: Ints) -> Floats:
    """What a line takes from the budget, against one of twelve words. A long line also says more."""
    cost: Floats = (np.maximum(sizes, 5) / 12) ** 0.45
    return cost


def _centred(target: Floats) -> Floats:
    """Only the order inside a meeting matters, not how much its annotator happened to mark."""
    centred: Floats = (target - target.mean()) * (0.2 / max(target.mean(), 0.01)) ** 0.35
    return centred
