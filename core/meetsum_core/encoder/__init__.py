"""The fine-tuned encoder, which reads a meeting once for the summary, the minutes, the topics and search."""

from functools import lru_cache
from typing import TYPE_CHECKING

from meetsum_core.common.jobs import Progress
from meetsum_core.encoder.encoding import Encoding, Vectors
from meetsum_core.models import Arrays, Models
from meetsum_core.store.cache import Cache, digest
from meetsum_core.text.document import Document

if TYPE_CHECKING:
    from tokenizers import Tokenizer

    from meetsum_core.encoder.runtime import Encoder

PART = "encoder"
_CACHE = Cache("encodings", most_bytes=500_000_000)  # some 700 hours of talk
_FORM = "1"  # of windows, structure and Encoding: a change to any of them changes this


def encode(name: str, document: Document, models: Models, progress: Progress | None = None) -> Encoding:
    """From the cache if it can be. `name` is the meeting's, by which the cache forgets it."""
    said, is_english = document.said, document.english_lines
    content = repr([(u.text, u.speaker, u.start, u.end) for u in said])
    key = digest(_FORM, encoder_id(models), content, is_english.tobytes())
    if stored := _CACHE.get(key, name):
        return Encoding.from_bytes(stored)
    encoding = _encoder(models).encode(said, is_english, progress)
    _CACHE.put(key, name, encoding.to_bytes())
    return encoding


def embed(text: str, models: Models) -> Vectors:
    """A question's unit vector, to set against `Encoding.vectors`."""
    return _encoder(models).embed(text)


def tokenizer(models: Models) -> "Tokenizer":
    return _encoder(models).tokenizer


def encoder_id(models: Models) -> str:
    """Changes with the weights."""
    arrays: Arrays = models.load(PART, dict)
    return str(arrays["digest"])


@lru_cache(maxsize=2)
def _encoder(models: Models) -> "Encoder":
    from meetsum_core.encoder.runtime import Encoder  # a cached meeting needs no runtime

    arrays: Arrays = models.load(PART, dict)
    return Encoder(models.path(PART).parent, arrays["tokenizer"].tobytes().decode())
