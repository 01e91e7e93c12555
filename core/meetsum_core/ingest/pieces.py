"""Text as pieces that can be cut anywhere and joined again, in scripts with and without spaces.

A piece ends in the space that followed it, if any. The last piece of a text ends in a line
break, which joins as a space, or as nothing between two characters of an unspaced script.
"""

import re
from collections.abc import Iterable

from meetsum_core.common.printable import one_line
from meetsum_core.ingest import limits

_UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff1f"
_CLOSING = "、。，！？：；」』）》”’.,!?"
_PIECE = rf"(?:[{_UNSPACED}]|[^ {_UNSPACED}]+)[{_CLOSING}]* ?"
_UNSPACED_JOINT = rf"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])"


def split(text: str) -> list[str]:
    limits.check(text.count(" "), limits.MAX_WORDS, "words")
    if len(text) > limits.MAX_WORDS:
        limits.check(len(re.sub(f"[^{_UNSPACED}]+", "", text)), limits.MAX_WORDS, "words")
    text = one_line(text)
    if not text:
        return []
    pieces = re.findall(_PIECE, text) if may_be_unspaced(text) else [word + " " for word in text.split(" ")]
    pieces[-1] = pieces[-1].rstrip() + "\n"
    return pieces


def join(pieces: Iterable[str]) -> str:
    text = "".join(pieces).rstrip()
    if may_be_unspaced(text):
        text = re.sub(_UNSPACED_JOINT, "", text)
    return text.replace("\n", " ")


def may_be_unspaced(text: str) -> bool:
    return not text.isascii() and max(text) >= _UNSPACED[0]
