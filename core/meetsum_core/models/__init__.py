"""Fitted weights. Each part is one .npz file here, written by meetsum_core.training."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from meetsum_core.common.arrays import Floats, Ints
from meetsum_core.errors import InputError

# onnxruntime reports its use to its maker unless this is set before anything imports it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Arrays = dict[str, NDArray[Any]]
Built = TypeVar("Built")
_SHIPPED_FOLDER = Path(__file__).parent


class Models:
    """A folder of parts, each read when first needed. The shipped ones stand in for those it lacks."""

    def __init__(self, folder: str | Path = _SHIPPED_FOLDER) -> None:
        self.folder = Path(folder)
        self._built: dict[object, Any] = {}

    def path(self, part: str) -> Path:
        own = self.folder / f"{part}.npz"
        return own if own.is_file() else _SHIPPED_FOLDER / own.name

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_built": {}}

    def load(self, part: str, build: Callable[[Arrays], Built]) -> Built:
        """What `build`, a class or a top-level function, makes of a part's arrays. Made once."""
        if (part, build) not in self._built:
            with self._open(part) as file:
                self._built[part, build] = build(dict(file))
        built: Built = self._built[part, build]
        return built

    def weights(self, part: str) -> Floats:
        """Of a part that holds nothing else."""
        arrays: Arrays = self.load(part, dict)
        return arrays["weights"]

    def fitted_on(self, part: str) -> frozenset[str]:
        """The meetings that a part has seen."""
        with self._open(part) as file:
            return frozenset(unpack_words(file["fitted_on"]) if "fitted_on" in file else ())

    @contextmanager
    def _open(self, part: str) -> Iterator[Arrays]:
        path = self.path(part)
        try:
            with path.open("rb") as file:
                yield np.load(file)
        except (ValueError, KeyError, EOFError, BadZipFile) as error:
            raise InputError(f"{path} is not a model of this version; `train` writes it anew") from error


SHIPPED = Models()


def open_models(folder: str | Path | None) -> Models:
    """What `train` wrote, or without a folder the shipped ones."""
    if folder is None:
        return SHIPPED
    if not any(Path(folder).glob("*.npz")):
        raise InputError(f"{folder} holds no models; `meetsum-tui train --output FOLDER` writes them")
    return Models(folder)


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """A list of strings as an array that is small on disk and quick to read."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), dtype=np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


class WordIndex:
    """Finds words in a packed list."""

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        self._places = dict(zip(unpack_words(packed), count()))

    def find(self, words: Sequence[str]) -> Ints:
        """Each word's place, or -1: so a table's extra last row serves all unknown words."""
        return np.array([self._places.get(word, -1) for word in words], dtype=np.intp)
