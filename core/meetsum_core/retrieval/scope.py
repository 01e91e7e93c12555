"""The meetings of an index that are being asked. Whatever else it holds has no effect on an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from meetsum_core.common.arrays import Floats, Ints, divide
from meetsum_core.results import Line
from meetsum_core.retrieval.entries import SCALES
from meetsum_core.store.index import CAPITALS, WORDING_MASK, Card, Index, IndexEntry, Talk, place_of, row_of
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
    is_replaced: bool  # by a later ruling
    is_dropped: bool  # by the reader; it is then quoted alone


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

    def hit(self, quoted: list[tuple[int, float]], *, replaced: bool = False, dropped: bool = False) -> Hit:
        """Of some rows of one meeting, each with its score. The first is the key line's."""
        key, _ = quoted[0]
        number, _ = place_of(key)
        talk, is_recognized = self.talk(number), self.cards[number].is_recognized
        lines = []
        for row, score in quoted:
            (_, at), wording = place_of(row), row & WORDING_MASK
            text = (talk.dropped if dropped else talk.wordings)[at][wording]
            rank = wording if is_recognized else max(0, wording - 1)
            lines.append(Line(at, talk.ids[at], talk.speakers[at], *talk.times[at], text, score, rank))
        quote = tuple(sorted(lines, key=lambda line: line.index))
        return Hit(number, lines[0], quote, is_recognized or key & WORDING_MASK > 0, replaced, dropped)

    @cached_property
    def languages(self) -> list[Language]:
        examples = {card.language: number for number, card in self.cards.items()}
        return [self.talk(number).language for number in examples.values()]

    @cached_property
    def glossary(self) -> Glossary:
        """All the meetings' in one."""
        glossaries = dict.fromkeys(self.glossaries.values())
        return Glossary(tuple(pair for glossary in glossaries for pair in glossary.pairs))

    def rows(self, *phrases: str, dropped: bool = False) -> Ints:
        """That hold any of the phrases, by stem, and also as the glossary knows them to be misheard."""
        forms = {phrase for phrase in phrases if phrase.endswith(CAPITALS)}
        for spelling in (s for phrase in set(phrases) - forms for s in self.glossary.spellings(phrase)):
            for language in self.languages:
                forms.update(map(" ".join, language.folded_stems(tokenize(spelling))))
        unquoted = [form.replace('"', "") for form in forms]
        return self.index.rows(unquoted or [""], self.numbers, dropped=dropped)

    @cached_property
    def passages(self) -> Ints:
        """In order, the row at which each starts."""
        firsts = [np.frombuffer(self.index.read("passages", n), np.int32) for n in self.numbers.tolist()]
        numbers = np.repeat(self.numbers, [len(each) for each in firsts])
        return row_of(numbers, np.concatenate(firsts).astype(np.intp))

    def lines_of(self, passage: int) -> tuple[int, range]:
        (number, first), *rest = map(place_of, self.passages[passage : passage + 2].tolist())
        end = rest[0][1] if rest and rest[0][0] == number else len(self.talk(number).ids)
        return number, range(first, end)

    def cosines(self, vector: NDArray[np.float32], part: str, numbers: Sequence[int]) -> Floats:
        """Of the meetings' passages or lines. A meeting at a time stays in the processor's cache."""
        stored = (np.frombuffer(self.index.read(part, number), np.int8) for number in numbers)
        products = [each.reshape(-1, len(vector)).astype(np.float32) @ vector for each in stored]
        return divide(np.concatenate(products).astype(float), SCALES[part])
