"""Finds where a meeting's topics begin: scores every gap between utterances, then picks the best cuts."""

from collections.abc import Sequence
from itertools import pairwise

from meetsum_core.meeting import Chapter
from meetsum_core.models import Models
from meetsum_core.text.document import Document
from meetsum_core.topics.cuts import best_cuts
from meetsum_core.topics.features import Gaps
from meetsum_core.topics.scorer import PART, GapScorer


def find_chapters(document: Document, models: Models) -> Sequence[Chapter]:
    """The first starts at 0, and so does one at the start of each recording."""
    pairs = enumerate(pairwise(document.utterances), 1)
    firsts = [0, *(row for row, (one, other) in pairs if one.recording != other.recording)]
    if document.sizes.any():
        gaps = Gaps(document, models, document.is_english)
        firsts = best_cuts(gaps, models.load(PART, GapScorer).log_odds(gaps), firsts)
    return tuple(map(Chapter, firsts))
