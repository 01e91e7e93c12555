"""What changes where a topic does. Each array has an entry for the gap before each utterance."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide, row_cosines, run_numbers, running_totals, sum_by
from meetsum_core.models import Models
from meetsum_core.text.document import Counts, Document
from meetsum_core.text.ngrams import damped, ngram_counts
from meetsum_core.text.vectors import commonness, word_vectors
from meetsum_core.topics.signposts import signposts

Features = Iterator[tuple[str, Floats]]
CUES = ("opens", "begins", "closes")  # a topic's first utterance, first lines and last lines
_CUE_RANK = 8.3  # rarer words, beyond the commonest 4,000, belong to a field
_DIMENSIONS = 48
_BURST = 800  # words
_AGENDA = 500  # the opening words of a meeting
_VOICES = 8  # the most talkative speakers; the others count as one


class Gaps:
    """Reaches are in words, so that dialogue acts, sentences and whole turns give alike values."""

    def __init__(self, document: Document, models: Models, is_english: bool) -> None:
        self.document, self._models, self.is_english = document, models, is_english
        self.place: Ints = np.cumsum(document.sizes) - document.sizes
        self.length = int(document.sizes.sum())
        self._rows = np.arange(len(document))
        self._ends: dict[int, Ints] = {0: self._rows}

    def total(self, values: Floats | Ints, first: int, last: int) -> Floats:
        """The sum of the utterances that begin from `first` up to `last` words after each gap."""
        for reach in {first, last} - self._ends.keys():
            ends = np.searchsorted(self.place, self.place + reach)
            self._ends[reach] = np.minimum(ends, np.maximum(self._rows - 1, 0)) if reach < 0 else ends
        totals = running_totals(values)
        sums: Floats = totals[self._ends[last]] - totals[self._ends[first]]
        return sums

    def rate(self, values: Floats | Ints, first: int, last: int) -> Floats:
        """The same for each word, over that of the whole meeting."""
        usual = values.sum() / max(self.length, 1)
        return divide(self.total(values, first, last), self.total(self.document.sizes, first, last) * usual)

    def dip(self, values: Floats, reach: int) -> Floats:
        """How far each value lies from the mean around it."""
        sizes = self.document.sizes
        return values - divide(self.total(values * sizes, -reach, reach), self.total(sizes, -reach, reach))

    @cached_property
    def ngrams(self) -> Counts:
        """Of everyday words only, so that the cues learned from them hold in any field."""
        counts = damped(ngram_counts(self.document, self._ranks < _CUE_RANK), len(self.document))
        return counts.where(np.full(len(counts.row), self.is_english))

    def matrix(self, cues: Sequence[Floats]) -> Floats:
        return np.column_stack(list(self.features(cues).values()))

    def features(self, cues: Sequence[Floats]) -> dict[str, Floats]:
        """`cues` score each utterance's wording, for each of CUES."""
        groups = (
            self._position(),
            self._cues(cues),
            self._repeats(),
            self._bursts(),
            self._meaning(),
            self._voices(),
            self._pace(),
        )
        return {name: values for group in groups for name, values in group}

    def _position(self) -> Features:
        yield "position: from the start", np.minimum(self.place, 700.0)
        yield "position: to the end", np.minimum(self.length - self.place, 1000.0)
        yield "position: size", np.log1p(self.document.sizes)

    def _cues(self, cues: Sequence[Floats]) -> Features:
        spoken = np.sqrt(self.document.sizes)
        for name, scores in zip(CUES, cues, strict=True):
            yield f"cues: {name}", scores
            for first, last in ((-100, 0), (-20, 0), (0, 25), (0, 100)):
                mean = divide(self.total(scores * spoken, first, last), self.total(spoken, first, last))
                yield f"cues: {name} from {first} to {last}", mean
        yield "cues: signposts", self.total(signposts(self.document) * self.is_english, -10, 30)
        # The chair is whoever says most of the utterances that sound like openings.
        speaker, opening = self.document.speaker, np.exp(1.5 * cues[0].clip(max=4)) * (cues[0] > 0.5)
        chair = divide(np.bincount(speaker, opening), float(opening.sum()))[speaker]
        yield "voices: the chair's", chair
        yield "voices: the chair near", self.rate(chair * self.document.sizes, -15, 25)

    def _repeats(self) -> Features:
        """Each mention of a term is linked to the next. Few links cross a change of topic."""
        row, term, weight = self._mentions
        rows, linked = len(self.document), term[1:] == term[:-1]
        distance = np.where(linked, np.diff(self.place[row]), np.inf)
        for reach in (60, 250, 1000):
            strength = weight[1:] * np.exp(-distance / reach)
            changes = sum_by(row[:-1] + 1, strength, rows + 1) - sum_by(row[1:] + 1, strength, rows + 1)
            crossing = np.sqrt(np.cumsum(changes)[:-1].clip(0))
            crossing = divide(crossing, float(crossing @ self.document.sizes) / max(self.length, 1))
            yield f"repeats: links of {reach}", crossing
            yield f"repeats: dip in links of {reach}", self.dip(crossing, 300 + reach // 2)

    def _bursts(self) -> Features:
        """Whether the terms near a gap begin, carry on or end a run of mentions."""
        row, term, weight = self._mentions
        keys, mention = term * (self.length + 2 * _BURST) + self.place[row], np.arange(len(row))
        earlier = np.log1p(mention - np.searchsorted(keys, keys - _BURST))
        later = np.log1p(np.searchsorted(keys, keys + _BURST) - mention - 1)
        on_agenda = np.isin(term, term[self.place[row] < _AGENDA])
        kinds = {
            "begin": (later * 0.1**earlier, ((0, 40), (0, 150), (-150, 0))),
            "begin, and were on the agenda": (later * (earlier == 0) * on_agenda, ((0, 60),)),
            "end": (earlier * 0.1**later, ((-40, 0), (-150, 0))),
            "have gone on": (earlier, ((0, 100), (0, 400))),
            "will go on": (later, ((-100, 0), (-400, 0))),
        }
        for name, (values, reaches) in kinds.items():
            sums = sum_by(row, weight * values, len(self.document))
            for first, last in reaches:
                yield f"bursts: {name} from {first} to {last}", np.sqrt(self.rate(sums, first, last).clip(0))

    def _meaning(self) -> Features:
        document, (row, term, weight) = self.document, self._mentions
        vectors = np.zeros((len(document.terms), _DIMENSIONS))
        if self.is_english:
            vectors[document.term_of] = word_vectors(document, self._models)[:, :_DIMENSIONS]
        vectors -= sum_by(term, weight, len(vectors)) @ vectors / max(weight.sum(), 1e-9)
        sums = np.column_stack([sum_by(row, weight * axis[term], len(document)) for axis in vectors.T])
        for reach in (150, 500):
            likeness = self._likeness(sums, reach)
            yield f"meaning: likeness over {reach}", likeness
            yield f"meaning: dip over {reach}", self.dip(likeness, 300 + reach)

    def _voices(self) -> Features:
        speaker, sizes = self.document.speaker, self.document.sizes
        by_talk = np.argsort(np.argsort(-np.bincount(speaker, sizes), kind="stable"))
        talk = np.eye(_VOICES + 1)[np.minimum(by_talk, _VOICES)[speaker]] * sizes[:, None]
        turn = run_numbers(speaker)
        changes = np.diff(turn, prepend=0)
        yield "voices: change", np.where(turn[-1], changes, -1.0)
        for reach in (100, 600):
            yield f"voices: likeness over {reach}", self._likeness(talk, reach)
        before, after = (self.total(talk, *reach) for reach in ((-1500, 0), (0, 300)))
        before, after = (divide(words, words.sum(axis=1, keepdims=True)) for words in (before, after))
        yield "voices: a new one", (after * np.log((after + 0.02) / (before + 0.02))).sum(axis=1)
        yield "voices: one leads", after.max(axis=1)
        yield "voices: changes after", self.rate(changes, 0, 100)

    def _pace(self) -> Features:
        document = self.document
        spoken_to = np.maximum.accumulate(document.starts + document.seconds)
        silence = (document.starts - np.append(document.starts[0], spoken_to[:-1])).clip(0, 20).round(3)
        taken = np.diff(document.starts, append=spoken_to[-1]).clip(0, document.sizes + 20)
        yield "pace: silence", np.where(silence.any(), np.log1p(silence), -1)
        yield "pace: silence before", self.rate(silence, -20, 1)
        yield (
            "pace: silence around",
            np.where(silence.any(), np.log1p(self.total(silence, -40, 40).clip(0)), -1),
        )
        yield "pace: time around", self.rate(taken, -40, 40)
        yield "pace: utterances before", self.rate(np.ones(len(document)), -30, 0)

    def _likeness(self, rows: Floats, reach: int) -> Floats:
        return row_cosines(self.total(rows, -reach, 0), self.total(rows, 0, reach))

    @cached_property
    def _ranks(self) -> Floats:
        return commonness(self.document, self._models)

    @cached_property
    def _mentions(self) -> Counts:
        """Term by term. A term weighs more if it is rare and keeps to few parts of the meeting."""
        document, counts = self.document, self.document.term_counts
        order = np.argsort(counts.column, kind="stable")
        row, term = counts.row[order], counts.column[order]
        rarity = np.ones(len(document.terms))
        if self.is_english:
            rarity[document.term_of] = (self._ranks - 5).clip(0.5, 4)
        part = self.place[row] * 20 // max(self.length, 1)
        parts = np.bincount(Counts.add_up(term, part, counts.value).row, minlength=len(rarity))
        return Counts(row, term, rarity[term] * np.log(22 / parts[term]) * np.minimum(counts.value[order], 1))
