"""Text with case and accents taken off, so that what is typed matches what was written."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
# Unicode does not decompose these.
_PLAIN = dict(zip("’‘“”łøđıæœ", [*"''\"\"lodi", "ae", "oe"], strict=True))
_UNDECOMPOSED = re.compile(f"[{''.join(_PLAIN)}]")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _UNDECOMPOSED.sub(lambda letter: _PLAIN[letter[0]], bare)
