"""Signals from how, when and by whom an utterance was said."""

import numpy as np

from meetsum_core.common.arrays import Floats, divide, run_numbers, sum_by, window_sum
from meetsum_core.summarize.best.candidates import Candidates
from meetsum_core.summarize.best.series import overall, percentile, shifted, window_mean
from meetsum_core.summarize.normalization import before_and_after
from meetsum_core.text.function_words import BACKCHANNELS, FILLERS

# Past these many words, further distance says nothing; the caps also keep long meetings in the trained range.
_WITHIN_TURN, _WITHIN_MEETING = 400, 1500
_ENDINGS = (".!。।", "?？؟", "—-", ",")


def length(candidates: Candidates) -> list[Floats]:
    sizes, seconds = candidates.sizes, candidates.document.seconds[candidates.indices]
    content = candidates.over_words(candidates.document.is_content.astype(float))
    distinct = sum_by(candidates.words.row, candidates.words.value.clip(max=1), len(candidates))
    return [
        *np.log1p([sizes, seconds, content, sizes / (seconds + 0.1)]),
        divide(content, sizes),
        divide(distinct, sizes),
        percentile(sizes),
        np.log1p(overall(sizes)),
    ]


def fluency(candidates: Candidates) -> list[Floats]:
    document = candidates.document
    texts = [document.texts[index] for index in candidates.indices.tolist()]
    last = np.array([text[-1:] for text in texts])
    statement, question, broken, comma = (np.isin(last, list(marks)).astype(float) for marks in _ENDINGS)
    fillers, backchannels = (
        divide(candidates.over_words(np.array([word in kind for word in document.words])), candidates.sizes)
        for kind in (FILLERS, BACKCHANNELS)
    )
    return [
        *(statement, question, broken, comma, fillers, backchannels),
        np.array([not text[:1].islower() for text in texts], dtype=float),
        np.array([text.count("—") for text in texts], dtype=float),
        *(shifted(statement, -1), shifted(question, -1), overall(statement), overall(fillers)),
    ]


def place(candidates: Candidates) -> list[Floats]:
    before, after = before_and_after(candidates.sizes, np.zeros_like(candidates.speaker))
    return [divide(before, before + after), *_log_capped(_WITHIN_MEETING, before, after)]


def turns(candidates: Candidates) -> list[Floats]:
    sizes, speaker = candidates.sizes, candidates.speaker
    turn = run_numbers(speaker)
    turn_sizes = sum_by(turn, sizes, 0)
    neighbours = (shifted(turn_sizes, side)[turn] for side in (-1, 1))
    said_before, said_after = before_and_after(sizes, speaker)
    said = said_before + sizes + said_after
    changes = np.diff(turn, prepend=0).astype(float)
    return [
        *_log_capped(_WITHIN_TURN, *before_and_after(sizes, turn), *neighbours),
        *_log_capped(_WITHIN_MEETING, said_before),
        divide(said, sizes.sum()),
        divide(said_before, said),
        np.log1p(divide(sizes * np.bincount(speaker)[speaker], said)),
        *(window_mean(changes, *window) for window in ((-10, 0), (1, 10), (-40, 40))),
    ]


def reactions(candidates: Candidates) -> list[Floats]:
    """The backchannels and the silences around an utterance."""
    document, indices = candidates.document, candidates.indices
    is_backchannel = np.ones(len(document))
    is_backchannel[indices] = 0
    starts = document.starts[indices]
    ends = np.maximum.accumulate(starts + document.seconds[indices])
    silence = (starts - shifted(ends, -1)).clip(-5, 10)
    return [
        *(window_sum(is_backchannel, *window)[indices] for window in ((1, 2), (1, 6), (-3, -1), (-15, 15))),
        *np.arcsinh([silence, shifted(silence, 1)]),
        window_mean(silence, -6, 6),
    ]


def _log_capped(cap: int, *amounts: Floats) -> list[Floats]:
    return [np.log1p(amount.clip(0, cap)) for amount in amounts]
