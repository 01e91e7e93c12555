"""All that the encoder made of a meeting."""

from dataclasses import dataclass, fields
from functools import cached_property
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from meetsum_core.common.arrays import Floats, Ints, logistic
from meetsum_core.encoder.outputs import Link, WordOutput, link_log_odds

Vectors = NDArray[np.float32]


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
