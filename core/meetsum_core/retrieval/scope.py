"""The meetings of an index that are being asked. Whatever else it holds has no effect on an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from meetsum_core.common.arrays import Floats, Ints, divide
from meetsum_core.results import Line
from meetsum_core.retrieval.entries import LINE_VECTOR_SCALE, VECTOR_SCALE
from meetsum_core.retrieval.terms import CAPITALS, stems
from meetsum_core.store.index import LINE_SHIFT, MEETING_SHIFT, Card, Index, IndexEntry, Talk
from meetsum_core.text.glossary import Glossary
from meetsum_core.text.language import Language
from meetsum_core.text.words import tokenize


@dataclass(frozen=True, slots=True)
class Hit:
    """A passage that was found."""

    meeting: int
    line: Line  # in the wording that matched
    quote: tuple[Line, ...]  # the line among its context, in meeting order
    is_recognized: bool  # the wording is a recognizer's
    is_replaced: bool = False  # by a later ruling
    is_dropped: bool = False  # by the reader; it is then quoted alone


class Scope:
    """A meeting goes by its number in the index. The cards are in the order of their dates."""

    def __init__(self, index: Index, cards: Mapping[int, Card], glossaries: Mapping[int, Glossary]) -> None:
        self.index, self.cards, self.glossaries = index, cards, glossaries
        self.numbers = np.array(sorted(cards), dtype=np.intp)
        self._talks: dict[int, Talk] = {}

    @classmethod
    def of(cls, entries: Sequence[IndexEntry], glossary: Glossary) -> "Scope":
        """In memory, numbered from 1."""
        index = Index()
        cards = {index.put(place.to_bytes(4), entry): entry.card for place, entry in enumerate(entries)}
        return cls(index, cards, dict.fromkeys(cards, glossary))

    def talk(self, number: int) -> Talk:
        if number not in self._talks:
            self._talks[number] = msgpack.decode(self.index.read("talk", number), type=Talk)
        return self._talks[number]

    def days(self, numbers: Ints) -> Ints:
        days = np.array([self.cards[number].day for number in self.numbers.tolist()], dtype=np.intp)
        return days[np.searchsorted(self.numbers, numbers)]

    def line(self, number: int, index: int, score: float, wording: int = 0, *, dropped: bool = False) -> Line:
        talk, rank = self.talk(number), max(0, wording - (not self.cards[number].is_recognized))
        text = (talk.dropped if dropped else talk.wordings)[index][wording]
        return Line(index, talk.ids[index], talk.speakers[index], *talk.times[index], text, score, rank)

    @cached_property
    def languages(self) -> list[Language]:
        examples = {card.language: number for number, card in self.cards.items()}
        return [self.talk(number).language for number in examples.values()]

    @cached_property
    def glossary(self) -> Glossary:
        """All the meetings' in one."""
        return Glossary(
            tuple(pair for each in dict.fromkeys(self.glossaries.values()) for pair in each.pairs)
        )

    def rows(self, *phrases: str, dropped: bool = False) -> Ints:
        """That hold any of the phrases, by stem, and also as the glossary knows them to be misheard."""
        forms = {phrase for phrase in phrases if phrase.endswith(CAPITALS)}
        for spelling in (s for phrase in set(phrases) - forms for s in self.glossary.spellings(phrase)):
            words = tokenize(spelling)
            forms.update(" ".join(form) for language in self.languages for form in stems(words, language))
        return self.index.rows(
            [form.replace('"', "") for form in forms] or [""], self.numbers, dropped=dropped
        )

    @cached_property
    def passages(self) -> Ints:
        """In order, the row at which each starts."""
        firsts = [np.frombuffer(self.index.read("passages", n), np.int32) for n in self.numbers.tolist()]
        numbers = np.repeat(self.numbers, [len(each) for each in firsts])
        return numbers << MEETING_SHIFT | np.concatenate(firsts).astype(np.intp) << LINE_SHIFT

    def lines_of(self, passage: int) -> tuple[int, range]:
        (number, first), *rest = map(place_of, self.passages[passage : passage + 2].tolist())
        return number, range(
            first, rest[0][1] if rest and rest[0][0] == number else len(self.talk(number).ids)
        )

    def cosines(self, vector: NDArray[np.float32]) -> Floats:
        """Of each passage. A meeting at a time stays in the processor's cache."""
        stored = (np.frombuffer(self.index.read("vectors", n), np.int8) for n in self.numbers.tolist())
        products = [each.reshape(-1, len(vector)).astype(np.float32) @ vector for each in stored]
        return divide(np.concatenate(products).astype(float), VECTOR_SCALE)

    def line_cosines(self, vector: NDArray[np.float32], number: int) -> Floats:
        stored = np.frombuffer(self.index.read("lines", number), np.int8).reshape(-1, len(vector))
        return divide((stored @ vector).astype(float), LINE_VECTOR_SCALE)


def place_of(row: int) -> tuple[int, int]:
    """A row's meeting and line."""
    return row >> MEETING_SHIFT, (row & (1 << MEETING_SHIFT) - 1) >> LINE_SHIFT
