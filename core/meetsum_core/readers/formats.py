"""Decides from a file's content which reader gets it."""

from meetsum_core.errors import InputError
from meetsum_core.meeting import Meeting
from meetsum_core.readers import captions, kaldi, limits, tables
from meetsum_core.readers.decoding import decode


def parse(data: bytes, name: str) -> Meeting:
    text = decode(data)
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    raw = text.split("\n")
    lines = [" ".join(line.split()) for line in raw]
    if not any(lines):
        raise InputError("holds no speech.")
    if captions.matches(lines):
        return captions.read(lines, name)
    if layout := tables.find_layout(raw):
        return tables.read(raw, layout, name)
    if kaldi.matches(lines):
        return kaldi.read(lines, name)
    raise InputError("is in no known format.")
