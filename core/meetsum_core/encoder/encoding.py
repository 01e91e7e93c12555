"""All that the encoder says of a meeting: of each line, of each word, and of pairs of lines."""

from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meetsum_core.common.arrays import Floats, Ints, logistic
from meetsum_core.results import Kind

Vectors = NDArray[np.float32]


class LineOutput(IntEnum):
    """The columns of a line's chances. The first eight follow the order of Kind."""

    IN_POINT, IN_DECISION, IN_ACTION, IN_PROBLEM = range(4)
    KEY_OF_POINT, KEY_OF_DECISION, KEY_OF_ACTION, KEY_OF_PROBLEM = range(4, 8)
    WITHDRAWN = 8  # states something that is taken back later
    TAKES_BACK = 9
    BUSINESS = 10
    OPENS_TOPIC = 11
    WORTH = 12  # belongs in a summary
    SPEAKER_OWNS = 13  # were it a line of an action item
    NOBODY_OWNS = 14
    # The corpora's minutes follow other rules. These teach the network, and nothing reads them.
    CORPUS_DECISION, CORPUS_ACTION, CORPUS_PROBLEM = range(15, 18)


IN_ITEM = {kind: LineOutput(number) for number, kind in enumerate(Kind)}
KEY_OF_ITEM = {kind: LineOutput(len(Kind) + number) for number, kind in enumerate(Kind)}


class WordOutput(IntEnum):
    IN_TITLE = 0  # of its topic
    IN_MINUTES = 1  # in what was written of its topic
    OWNER = 2  # were its line one of an action item
    DUE = 3


class Link(IntEnum):
    SAME_ITEM = 0
    TAKEN_BACK_BY = 1


def link_log_odds(asking: Any, answering: Any, likeness: Any, log_distance: Any) -> Any:
    """Lines by lines, from their link vectors, cosines and distances; for arrays and tensors alike."""
    return asking[:, 2:] @ answering[:, 2:].T + asking[:, :1] * log_distance + 4 * asking[:, 1:2] * likeness


@dataclass(frozen=True, eq=False)
class Encoding:
    """Rounded as it is stored, so that a cached one gives the same results as a fresh one."""

    line_odds: NDArray[np.float16]  # lines by LineOutput, as log odds
    word_odds: NDArray[np.float16]  # the pieces of all texts by WordOutput
    first_pieces: Ints  # of each line, and the end of the last
    directions: NDArray[np.int8]  # of the lines' vectors; zeros for a line in another language
    links: NDArray[np.float16]  # lines by Link by (asking, answering)

    @cached_property
    def chances(self) -> Floats:
        """LineOutput by lines."""
        return logistic(self.line_odds.T.astype(float, order="C"))

    def word_chances(self, output: WordOutput, line: int) -> Floats:
        """One for each piece of the line's text.split()."""
        first, stop = self.first_pieces[line : line + 2]
        return logistic(self.word_odds[first:stop, output].astype(float))

    @cached_property
    def vectors(self) -> Vectors:
        """A unit vector for each line."""
        return unit_vectors(self.directions.astype(np.float32))

    def link_chances(self, link: Link, lines: Ints, others: Ints) -> Floats:
        """Lines by others, given that all of them belong to some item."""
        asking, answering = self.links[lines, link, 0], self.links[others, link, 1]
        likeness = self.vectors[lines] @ self.vectors[others].T
        log_distance = np.log1p(abs(lines[:, None] - others))
        return logistic(link_log_odds(asking.astype(float), answering.astype(float), likeness, log_distance))

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        for field in fields(self):
            np.save(buffer, getattr(self, field.name))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Encoding":
        buffer = BytesIO(data)
        return cls(*(np.load(buffer) for _ in fields(cls)))


def unit_vectors(vectors: Vectors) -> Vectors:
    units: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return units
