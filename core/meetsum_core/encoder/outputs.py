"""What the encoder says of each line, of each word, and of pairs of lines."""

from enum import IntEnum
from typing import Any

from meetsum_core.results import Kind


class LineOutput(IntEnum):
    """The columns of a line's chances. The first eight follow the order of Kind."""

    IN_POINT, IN_DECISION, IN_ACTION, IN_PROBLEM = range(4)
    KEY_OF_POINT, KEY_OF_DECISION, KEY_OF_ACTION, KEY_OF_PROBLEM = range(4, 8)
    WITHDRAWN = 8  # states something that is taken back later
    TAKES_BACK = 9
    BUSINESS = 10
    OPENS_TOPIC = 11
    WORTH = 12  # belongs in a summary
    SPEAKER_OWNS = 13  # were it a line of an action item
    NOBODY_OWNS = 14
    # The corpora's minutes follow other rules. These teach the network, and nothing reads them.
    CORPUS_DECISION, CORPUS_ACTION, CORPUS_PROBLEM = range(15, 18)


IN_ITEM = {kind: LineOutput(number) for number, kind in enumerate(Kind)}
KEY_OF_ITEM = {kind: LineOutput(len(Kind) + number) for number, kind in enumerate(Kind)}


class WordOutput(IntEnum):
    IN_TITLE = 0  # of its topic
    IN_MINUTES = 1  # in what was written of its topic
    OWNER = 2  # were its line one of an action item
    DUE = 3


class Link(IntEnum):
    SAME_ITEM = 0
    TAKEN_BACK_BY = 1


def link_log_odds(asking: Any, answering: Any, likeness: Any, log_distance: Any) -> Any:
    """Lines by lines, from their link vectors, cosines and distances; for arrays and tensors alike."""
    return asking[:, 2:] @ answering[:, 2:].T + asking[:, :1] * log_distance + 4 * asking[:, 1:2] * likeness
