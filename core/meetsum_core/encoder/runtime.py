"""Runs the encoder's two ONNX files."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from meetsum_core.common.arrays import Bools
from meetsum_core.common.jobs import Progress
from meetsum_core.encoder.encoding import Encoding, Vectors, unit_vectors
from meetsum_core.encoder.outputs import WordOutput
from meetsum_core.encoder.structure import structure
from meetsum_core.encoder.windows import tokenize_talk
from meetsum_core.meeting import Utterance
from meetsum_core.models.sessions import open_session


class Encoder:
    def __init__(self, folder: Path, tokenizer: str) -> None:
        self.tokenizer = Tokenizer.from_str(tokenizer)
        self._windows = open_session(folder / "encoder.onnx")
        self._second_stage = open_session(folder / "second_stage.onnx")
        self._width = self._second_stage.get_inputs()[0].shape[-1]

    def embed(self, text: str) -> Vectors:
        """The unit vector of a question or a title, which lies near those of the lines for it."""
        tokens = tokenize_talk(self.tokenizer, [text], [None])
        states, _ = self._windows.run(None, {"ids": tokens.ids[next(tokens.windows())]})
        return unit_vectors(states.sum(axis=0))

    def encode(self, said: Sequence[Utterance], is_english: Bools, progress: Progress | None) -> Encoding:
        tokens = tokenize_talk(self.tokenizer, [u.text for u in said], [u.speaker for u in said])
        parts = [part for part in tokens.windows() if is_english[tokens.line[part]].any()]
        sums = np.zeros((len(said), self._width), np.float32)
        word_odds = np.full((len(tokens.ids), len(WordOutput)), -9, np.float16)

        def read(part: slice) -> tuple[Vectors, Vectors]:
            states, words = self._windows.run(None, {"ids": tokens.ids[part]})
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
        return Encoding(
            line_odds=line_odds[0].astype(np.float16),
            word_odds=word_odds[tokens.piece_starts],
            first_pieces=np.searchsorted(tokens.line[tokens.piece_starts], np.arange(len(said) + 1)),
            directions=(127 * vectors / abs(vectors).max(axis=1, keepdims=True, initial=1e-9))
            .round()
            .astype(np.int8),
            links=links[0].astype(np.float16),
        )
