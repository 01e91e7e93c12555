"""How well each passage fits a question."""

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide
from meetsum_core.questions.matching import Matches
from meetsum_core.questions.parsing import ASKER_WEIGHT, SETTING_WEIGHT, Question
from meetsum_core.questions.passages import BLOCK, Passages

_PART = 5  # blocks
_SMOOTHING = 300  # words of the meeting at large that are mixed into a stretch


def term_weights(passages: Passages, matches: Matches, reliability: Floats) -> Floats:
    """They add up to 1. A term counts if it is rare in general and said in few parts of the meeting."""
    parts = passages.block // _PART
    spread = np.array([len(np.unique(parts[said > 0.5])) for said in matches.loose.T])
    weights = matches.asked * reliability * (matches.log_ranks - 4).clip(1)
    weights *= np.log((parts[-1] + 3) / (spread + 1))
    return divide(weights, weights.sum())


def passage_features(
    passages: Passages, question: Question, matches: Matches, reliability: Floats, expected: Floats
) -> dict[str, list[Floats]]:
    """Columns by group. `expected` is the answer's likely meaning."""
    document, first, end, sizes = passages.document, passages.first, passages.end, passages.sizes
    words = document.sizes.sum() + 1
    every = term_weights(passages, matches, reliability)
    said = every * matches.loose.max(axis=0)
    said = divide(said, said.sum())
    plain = matches.asked * np.sqrt(reliability)
    plain = divide(plain, np.sqrt(plain.sum()))

    def mentions(start: Ints | int, stop: Ints | int, half: float = 1.5) -> Floats:
        return _levelled(passages.between(matches.loose, start, stop), half) @ said

    def lift(counts: Floats, start: Ints, stop: Ints) -> Floats:
        """Passages by terms: the log of a term's rate in the stretch over its rate in the meeting."""
        rates = (counts.sum(axis=0) + 0.5) / words
        length = passages.between(document.sizes, start, stop)[:, None] + _SMOOTHING
        return np.log(divide(passages.between(counts, start, stop) / rates + _SMOOTHING, length))

    inside, related = mentions(first, end), lift(matches.related, first, end)
    pairs = _levelled(passages.inside(matches.loose[:, 1:] * matches.loose[:, :-1]), 0.5)
    sums, content = passages.meanings
    named = question.said_by(document)
    theirs = passages.inside(named * document.sizes)
    constant = np.ones(len(first))
    return {
        "words": [
            inside,
            divide(inside, inside.max()),
            mentions(first, end, 0.3),
            lift(matches.loose, first, end) @ said,
            lift(matches.exact, first, end) @ plain,
            passages.inside(matches.loose) / (matches.loose.sum(axis=0) + 0.5) @ said,
            pairs @ np.sqrt(said[1:] * said[:-1]),
            _levelled(passages.inside((matches.loose @ said) ** 2), 1.5),
        ],
        "related words": [related @ said, related @ every, related @ plain],
        # People name a subject as they take it up, and then say "it".
        "edges": [
            mentions(first, first + 1, 0.5),
            mentions(first, first + 3),
            mentions(first - 4, first),
            mentions(0, first),
            mentions(end - 3, end),
            mentions(end, end + 4),
            mentions(end, passages.blocks),
            lift(matches.related, first - 1, first + 2) @ every,
            lift(matches.related, first - 8, first) @ every,
        ],
        "expected meaning": [
            passages.inside(sums @ expected) / (passages.inside(content) + prior) for prior in (30, 400)
        ],
        "speaker": [
            theirs / (sizes + 1),
            _levelled(theirs, BLOCK),
            _levelled(passages.inside(matches.loose * named[:, None]), 1.5) @ said,
        ],
        "place": [
            first / passages.blocks,
            np.log1p(first.clip(max=40)),
            np.log1p((passages.blocks - end).clip(max=40)),
        ],
        "shape": passages.shape,
        "length": [
            np.log(passages.length),
            np.log(sizes + BLOCK),
            constant * np.log(words),
            constant * question.wants_overview,
            constant * (named.any() or ASKER_WEIGHT in matches.asked),
            constant * (SETTING_WEIGHT in matches.asked),
        ],
    }


def _levelled(counts: Floats, half: float) -> Floats:
    """From 0 to 1: each further one adds less."""
    return counts / (counts + half)
