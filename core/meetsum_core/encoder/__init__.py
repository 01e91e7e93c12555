"""The fine-tuned encoder, which reads a meeting once for the summary, the minutes, the topics and search."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from meetsum_core.common.arrays import Bools
from meetsum_core.common.jobs import Progress
from meetsum_core.encoder.encoding import Encoding, Vectors, WordOutput, unit_vectors
from meetsum_core.encoder.inputs import structure, tokenize_talk
from meetsum_core.meeting import Utterance
from meetsum_core.models import Arrays, Models
from meetsum_core.store.cache import Cache, digest
from meetsum_core.text.document import Document

if TYPE_CHECKING:
    from tokenizers import Tokenizer

PART = "encoder"
_CACHE = Cache("encodings", most_bytes=500_000_000)  # some 700 hours of talk
_FORM = "1"  # of the inputs and of Encoding: a change to any of them changes this


def encode(name: str, document: Document, models: Models, progress: Progress | None = None) -> Encoding:
    """From the cache if it can be. `name` is the meeting's, by which the cache forgets it."""
    said, is_english = document.said, document.english_lines
    content = repr([(u.text, u.speaker, u.start, u.end) for u in said])
    arrays: Arrays = models.load(PART, dict)
    key = digest(_FORM, str(arrays["digest"]), content, is_english.tobytes())
    if stored := _CACHE.get(key, name):
        return Encoding.from_bytes(stored)
    encoding = _runtime(models).encode(said, is_english, progress)
    _CACHE.put(key, name, encoding.to_bytes())
    return encoding


def embed(text: str, models: Models) -> Vectors:
    """The unit vector of a question or a title, which lies near those of the lines for it."""
    tokens = tokenize_talk(tokenizer(models), [Utterance("", text)])
    states, _ = _runtime(models).windows.run(None, {"ids": tokens.ids[next(tokens.windows())]})
    return unit_vectors(states.sum(axis=0))


def tokenizer(models: Models) -> "Tokenizer":
    return _runtime(models).tokenizer


class _Runtime:
    """Runs the two ONNX files. A cached meeting needs none, and so loads neither library."""

    def __init__(self, models: Models) -> None:
        from tokenizers import Tokenizer

        from meetsum_core.models.sessions import open_session

        arrays: Arrays = models.load(PART, dict)
        self.tokenizer = Tokenizer.from_str(arrays["tokenizer"].tobytes().decode())
        self.windows = open_session(models.path(PART).with_name("encoder.onnx"))
        self._second_stage = open_session(models.path(PART).with_name("second_stage.onnx"))

    def encode(self, said: Sequence[Utterance], is_english: Bools, progress: Progress | None) -> Encoding:
        tokens = tokenize_talk(self.tokenizer, said)
        parts = [part for part in tokens.windows() if is_english[tokens.line[part]].any()]
        sums = np.zeros((len(said), self._second_stage.get_inputs()[0].shape[-1]), np.float32)
        word_odds = np.full((len(tokens.ids), len(WordOutput)), -9, np.float16)

        def read(part: slice) -> tuple[Vectors, Vectors]:
            states, words = self.windows.run(None, {"ids": tokens.ids[part]})
            return np.add.reduceat(states, np.flatnonzero(np.diff(tokens.line[part], prepend=-1))), words

        # A window a core is quicker than all cores on each window, and gives the same result on any number.
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            for done, (part, (lines, words)) in enumerate(zip(parts, pool.map(read, parts), strict=True), 1):
                sums[tokens.line[part.start] :][: len(lines)] += lines
                word_odds[part] = words
                if progress:
                    progress("Reading the meeting", done, len(parts))
        finally:
            pool.shutdown(cancel_futures=True)
        vectors = sums * (is_english / np.bincount(tokens.line)).astype(np.float32)[:, None]
        inputs = {"vectors": vectors, "structure": structure(said), "is_line": np.ones(len(said), np.float32)}
        line_odds, links = self._second_stage.run(None, {name: rows[None] for name, rows in inputs.items()})
        directions = 127 * vectors / abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        return Encoding(
            line_odds=line_odds[0].astype(np.float16),
            word_odds=word_odds[tokens.piece_starts],
            first_pieces=np.searchsorted(tokens.line[tokens.piece_starts], np.arange(len(said) + 1)),
            directions=directions.round().astype(np.int8),
            links=links[0].astype(np.float16),
        )


_runtime = lru_cache(maxsize=2)(_Runtime)
