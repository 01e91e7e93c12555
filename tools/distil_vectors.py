"""Distil static word vectors from a sentence encoder, into meetsum_core/models/vectors.npz.

    meetsum-tui data fetch
    python tools/distil_vectors.py

Each word is encoded alone by all-MiniLM-L6-v2 (Apache-2.0) and projected on the principal components. The
words are the encoder's own, plus those that several training meetings say. Needs meetsum-tui and the
packages in tools/requirements-vectors.txt, and downloads the encoder from Hugging Face.
"""

import json
import re
from collections import Counter, defaultdict

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from meetsum_core.corpus import catalog
from meetsum_core.ingest.formats.dialogue_acts import parse_meeting
from meetsum_core.models import SHIPPED, pack_words
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.layers import stem_words
from meetsum_core.text.vectors import PART
from meetsum_core.text.words import tokenize

ENCODER = "Xenova/all-MiniLM-L6-v2"  # the ONNX copy of sentence-transformers/all-MiniLM-L6-v2
DIMENSIONS = 80
LEAST_MEETINGS = 2
FUNCTION_WORD_RANK = 100  # the encoder's order comes from writing, which has few contractions and fillers
BATCH = 256


def written_words(tokenizer: Tokenizer) -> list[str]:
    """The encoder's whole words. It numbers them from the commonest down, after the single characters."""
    numbers = json.loads(tokenizer.to_str())["model"]["vocab"]
    return sorted((word for word in numbers if re.fullmatch(r"[a-z]{2,}|\d\d", word)), key=numbers.get)


def spoken_words() -> list[str]:
    meetings: Counter[str] = Counter()
    for entry in catalog.entries():
        if entry.split == "train" and entry.name != catalog.SHOWCASE:
            meeting = parse_meeting(entry.path().read_text(encoding="utf-8"), entry.name)
            meetings.update({word for utterance in meeting.utterances for word in tokenize(utterance.text)})
    return sorted(word for word, count in meetings.items() if count >= LEAST_MEETINGS)


def encode(words: list[str], tokenizer: Tokenizer) -> NDArray[np.float64]:
    session = InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    pieces = [list(encoding.ids) for encoding in map(tokenizer.compile().encode, words)]
    by_length = defaultdict(list)
    for row, ids in enumerate(pieces):
        by_length[len(ids)].append(row)
    encoded = {}
    for rows in by_length.values():
        for first in range(0, len(rows), BATCH):
            batch = rows[first : first + BATCH]
            ids = np.array([pieces[row] for row in batch], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
            encoded.update(zip(batch, session.run(None, inputs)[0].mean(axis=1), strict=True))
    return unit(np.array([encoded[row] for row in range(len(words))], dtype=float))


def principal_components(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :DIMENSIONS]
    return unit(centred @ (axes * np.sign(axes.sum(axis=0))))  # an axis's sign is otherwise arbitrary


def unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.padding = None
    written = written_words(tokenizer)
    words = list(dict.fromkeys([*written, *sorted(FUNCTION_WORDS), *spoken_words()]))
    ranks = np.minimum(np.arange(1, len(words) + 2), len(written))
    common = [row for row, word in enumerate(words) if word in FUNCTION_WORDS]
    ranks[common] = ranks[common].clip(max=FUNCTION_WORD_RANK)

    rows = {word: row for row, word in enumerate(words)}
    for row, stem in enumerate(stem_words(words)):
        rows.setdefault(stem, row)  # a stem stands for its commonest word

    vectors = np.vstack([principal_components(encode(words, tokenizer)), np.zeros(DIMENSIONS)])
    steps = np.abs(vectors).max(axis=0) / 127
    # Not compressed: inflating would take longer than all the rest of the loading.
    np.savez(
        SHIPPED.path(PART),
        keys=pack_words(rows),
        rows=np.array([*rows.values(), len(words)], dtype=np.uint16),
        vectors=np.round(vectors / steps).astype(np.int8),
        steps=steps.astype(np.float32),
        ranks=ranks.astype(np.uint16),
    )


if __name__ == "__main__":
    main()
