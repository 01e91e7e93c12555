"""Phrases with which a chair or a host moves on. The corpora are informal and hold too few to learn each."""

import re
from itertools import accumulate

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.text.document import Document

_PHRASES = (
    "(next|first|second|third|last|final|other|new) (agenda )?(item|topic|thing|subject|section|segment)s?",
    "(next|first|last) (up|on (the|our|my)|we have|order of business)|up next",
    "(move|moving|moves us) (right )?(on|along)|(brings|takes|leads) us (on )?to|turning (now )?to",
    "(switch|shift|chang)(e|ing)? (gears|topics?|the subject)",
    "(let's|we'll now|shall we|i'd like to|i want to) (turn|move|talk about|discuss|dive|wrap)",
    "let's get (started|into)",
    r"agenda item|item (number|\d+)|any other business",
)
_SIGNPOST = re.compile(rf" ({'|'.join(_PHRASES)})\b")


def signposts(document: Document) -> Floats:
    """1 for each utterance that holds one."""
    texts = [f" {text.lower()}".replace("’", "'") for text in document.texts]
    found = [match.start() for match in _SIGNPOST.finditer("".join(texts))]
    marked = np.zeros(len(texts))
    marked[np.searchsorted(list(accumulate(map(len, texts))), found, "right")] = 1
    return marked
