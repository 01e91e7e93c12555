"""How many words an utterance counts for in a score."""

from collections.abc import Iterable

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.meeting import Meeting
from meetsum_core.text.words import count_words


def scored_words(text: str) -> int:
    """A hyphen parts words, as in the ICSI transcripts that the published figures count."""
    return count_words(text.replace("-", " "))


def word_sizes(texts: Iterable[str]) -> Ints:
    return np.fromiter(map(scored_words, texts), dtype=np.intp)


def utterance_sizes(meeting: Meeting) -> Ints:
    return word_sizes(utterance.text for utterance in meeting.utterances)
