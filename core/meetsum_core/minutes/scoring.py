"""Weighs the cue phrases against the fitted model, by the kind of recording."""

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.minutes.cues import EXPLICIT, LIKELY, Cues
from meetsum_core.minutes.model import LEAST_WORDS
from meetsum_core.text.document import Document

# Each pair is a ramp, in events a thousand words.
_BUSINESS = (1.1, 1.6)  # proposals and mentions of business: from a talk to a meeting
_TURNS = (22, 34)  # from a round of reports to a discussion
_STATEMENTS = (0.8, 2.0)  # explicit items: from leaving them implied to spelling them out
_LONG = 1500  # words
_BY_CHANCE = np.array([0.25, 0, 0.5])  # by section: in long talk, a lone cue is mostly a turn of phrase
_LEAST_TRUST = 0.15
_LEAST_DISCUSSION = 600  # words
_LEAST_ODDS = np.array([-2.6, -3.6, -2.0])  # by section, for a guess; one more where it has no cue


def item_scores(document: Document, cues: Cues, odds: Floats) -> Floats:
    """Log odds by utterance and section, and minus infinity for what is not to be listed."""
    points, sizes = cues.points, document.sizes[:, None]
    thousands = (sizes.sum() + 300) / 1000
    proposals = (cues["proposal"] | cues["open choice"]).sum() - 2 * cues["broadcast"].sum()
    business = (proposals + cues["business"].sum() + 1.5) / thousands  # too short to tell counts as a meeting
    is_meeting = np.interp(business, _BUSINESS, (0, 1))
    spells_out = np.interp((points[:, :2] >= EXPLICIT).sum() / thousands, _STATEMENTS, (0, 1))
    least = LIKELY + _BY_CHANCE * (sizes.sum() > _LONG and spells_out < 1)
    stated = points >= is_meeting * least + (1 - is_meeting) * (EXPLICIT + 0.25)
    stated &= sizes >= np.where(points >= EXPLICIT, 2, 4)

    # Where people spell things out, a chair who sums up after a discussion is closing it.
    content = np.bincount(document.term_counts.row, minlength=len(document))
    by_chair = (document.speaker == 0) & (np.diff(document.speaker, prepend=0) != 0)
    closes = cues["summing up"] & by_chair & (content >= 4) & (points[:, 0] >= 1)
    stated[:, 0] |= closes & (spells_out * is_meeting == 1)

    # The model knows discussions that leave their results implied. Elsewhere it has little say.
    speakers = document.speaker[document.sizes > 0]
    turns = np.count_nonzero(np.diff(speakers)) or 15 * proposals  # proposals stand in for unmarked turns
    trust = max(
        _LEAST_TRUST,
        is_meeting
        * (sizes.sum() >= _LEAST_DISCUSSION)
        * np.interp(turns / thousands, _TURNS, (0, 1))
        * (1 - spells_out),
    )
    guessed = (points >= 0) & (odds >= _LEAST_ODDS + (points == 0)) & (sizes >= LEAST_WORDS) & (trust > 0.6)

    # "I'll do it" and "let's do it" share cues: a line goes under the heading that it fits better.
    lead = points[:, 0] - points[:, 1]
    stated[:, :2] &= np.column_stack([lead >= 0, lead < 0])
    guessed[:, :2] &= ~stated[:, 1::-1]
    scores = (
        trust * (odds + 0.1 * points) + (1 - trust) * (points - LIKELY) + 0.3 * (points - LIKELY).clip(0, 2)
    )
    return np.where(stated | guessed, scores, -np.inf)
