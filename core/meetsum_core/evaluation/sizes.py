"""How many words an utterance counts for in a score."""

import numpy as np

from meetsum_core.arrays import Ints
from meetsum_core.meeting import Meeting
from meetsum_core.text.words import count_words


def scored_words(text: str) -> int:
    """A hyphen parts words, as in the ICSI transcripts that the published figures count."""
    return count_words(text.replace("-", " "))


def utterance_sizes(meeting: Meeting) -> Ints:
    return np.array([scored_words(utterance.text) for utterance in meeting.utterances], dtype=np.intp)
