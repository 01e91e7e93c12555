"""Text that is safe to print."""

import re
import unicodedata

# Controls, byte order marks, and the direction marks that can disguise a line or hide its full stop.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")


def printable(text: str) -> str:
    text = _UNPRINTABLE.sub("", _COLOUR.sub("", _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    """For whatever was unescaped after decoding, and for names: single spaces and no controls."""
    if not text.isprintable():
        text = printable(text)
    return " ".join(text.split()) if "  " in text or not text.isprintable() else text.strip()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
