"""Fitted weights. Each part is one .npz file here, written by meetsum_core.training."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from meetsum_core.common.arrays import Ints

Arrays = dict[str, NDArray[Any]]
Built = TypeVar("Built")


class Models:
    """A folder of parts, each read when first needed."""

    def __init__(self, folder: Path = Path(__file__).parent) -> None:
        self.folder = folder
        self._built: dict[object, Any] = {}

    def path(self, part: str) -> Path:
        return self.folder / f"{part}.npz"

    def load(self, part: str, build: Callable[[Arrays], Built]) -> Built:
        """What `build`, a class or a top-level function, makes of a part's arrays. Made once."""
        if (part, build) not in self._built:
            with np.load(self.path(part)) as file:
                self._built[part, build] = build(dict(file))
        built: Built = self._built[part, build]
        return built

    def fitted_on(self, part: str) -> frozenset[str]:
        """The corpus meetings that a part has seen."""
        with np.load(self.path(part)) as file:
            return frozenset(unpack_words(file["fitted_on"]) if "fitted_on" in file else ())


SHIPPED = Models()


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """A list of strings as an array that is small on disk and quick to read."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), dtype=np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


class WordIndex:
    """Finds words in a packed list."""

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        words = unpack_words(packed)
        self._places = dict(zip(words, range(len(words)), strict=True))

    def find(self, words: Sequence[str]) -> Ints:
        """Each word's place, or -1: so a table's extra last row serves all unknown words."""
        place = self._places.get
        return np.array([place(word, -1) for word in words], dtype=np.intp)
