"""Parses JSON: one document, or several in a row, as Vosk and streaming recognizers print them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.formats import own_json, recognizers
from meetsum_core.ingest.segments import damaged
from meetsum_core.meeting import Meeting

_START = re.compile(r"""\s*(?:\{\s*(?:["'}]|$)|\[\s*(?:[{\[\]"]|$)|\[[-\d\s.,]*\]\s*$)""")
_BETWEEN = re.compile(r"(?:[\s,]+|(?://|#|LOG \().*)*+")  # comments, and the log that Vosk prints


def matches(text: str) -> bool:
    return bool(_START.match(text, _skip(text, 0)))


def read(text: str, name: str) -> Meeting:
    limits.check(sum(map(text.count, ",[{")), limits.MAX_JSON_VALUES, "JSON values")
    documents = list(_documents(text))
    if len(documents) == 1 and own_json.matches(documents[0]):
        return own_json.read(documents[0], name)
    return recognizers.read(documents, name)


def _documents(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False)
    position = 0
    while (position := _skip(text, position)) < len(text):
        try:
            document, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            cut_off = not text[error.pos :].strip() or error.msg.startswith("Unterminated")
            problem = "the file is cut off" if cut_off else f"column {error.colno}"
            raise damaged(error.lineno, f"is not valid JSON ({problem})") from None
        except (RecursionError, ValueError):
            raise InputError(
                "is JSON nested too deeply, or with too long a number, to be a transcript."
            ) from None
        yield document


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position
