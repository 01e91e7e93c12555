"""Whisper's vocabulary: byte pairs, numbered in the order in which they merge."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from meetsum_core.ingest.pieces import may_be_unspaced

_PRINTED = [*range(33, 127), *range(161, 173), *range(174, 256)]
# The vocabulary's file spells each other byte as a letter from U+0100 on.
_AS_LATIN_1 = dict(enumerate(sorted(set(range(256)) - set(_PRINTED)), 256))


class WhisperTokens:
    def __init__(self, path: Path) -> None:
        stored = json.loads(path.read_bytes())
        self.special: dict[str, int] = {
            token["content"].strip("<|>"): token["id"] for token in stored["added_tokens"]
        }
        self.end = self.special["endoftext"]
        self._ids = {
            text.translate(_AS_LATIN_1).encode("latin-1"): n for text, n in stored["model"]["vocab"].items()
        }
        self._bytes = {n: text for text, n in self._ids.items()}

    def text(self, tokens: Sequence[int]) -> str:
        return b"".join(self._bytes[token] for token in tokens if token < self.end).decode(errors="replace")

    def encode(self, text: str) -> list[int]:
        tokens = []
        for word in re.findall(r" ?\w+| ?[^\w ]+", text):
            parts = [bytes([byte]) for byte in word.encode()]
            while merges := [
                (self._ids[pair], at)
                for at in range(len(parts) - 1)
                if (pair := parts[at] + parts[at + 1]) in self._ids
            ]:
                at = min(merges)[1]
                parts[at : at + 2] = [parts[at] + parts[at + 1]]
            tokens += [self._ids[part] for part in parts]
        return tokens

    def words(self, tokens: Sequence[int]) -> list[list[int]]:
        """Cut before each space, and between whole characters of a script that has none."""
        words: list[list[int]] = []
        for token in tokens:
            text, last = self.text([token]), self.text(words[-1])[-1:] if words else ""
            is_letter = text[:1].isalnum() or text[:1] == "\ufffd"
            if (
                not words
                or text[:1] == " "
                or (is_letter and last != "\ufffd" and may_be_unspaced(last) and last < "\uac00")
            ):
                words.append([])
            words[-1].append(token)
        return words
