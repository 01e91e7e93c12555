"""What every reader of a recognizer's JSON makes of its phrases: segments with words, scores and rivals."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from meetsum_core.common.clock import LONGEST, parse_time
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import pieces
from meetsum_core.ingest.alignment import align, keys
from meetsum_core.ingest.nbest import SplitHypothesis
from meetsum_core.ingest.segments import Segment, Word, words_of
from meetsum_core.meeting import MAX_DEPTH, Hypothesis

Label = int | str | None
Time = float | str | dict[str, float] | None


class VendorObject(msgspec.Struct, rename=lambda name: name.replace("_", "")):
    """An object of a vendor's, whose SDKs write one key as start_time, startTime or StartTime."""


class Token(NamedTuple):
    """A word, a part of one, or a mark of punctuation."""

    text: str
    start: Time = None
    end: Time = None
    score: float | None = None
    speaker: Label = None
    is_mark: bool = False


class Heard(NamedTuple):
    """One reading of a phrase, as a text, as tokens, or as both."""

    text: str | None
    score: float | None = None
    tokens: Iterable[Token] = ()


def speaker_of(label: Label) -> str | None:
    name = "" if label is None else one_line(str(label))
    return None if name in ("", "?") else f"Speaker {name}" if name.isdecimal() else name


def words_from(tokens: Iterable[Token]) -> list[Word]:
    """Punctuation, and the later tokens of a word, join the word before them."""
    spoken = [token for token in tokens if token.text.strip()]
    has_parts = any(token.text[0] == " " for token in spoken)
    words: list[Word] = []
    for text, begins, ends, score, speaker, is_mark in spoken:
        start, end = seconds(begins), seconds(ends)
        if words and (is_mark or (has_parts and text[0] != " " and not pieces.may_be_unspaced(text))):
            last = words[-1]
            words[-1] = last._replace(
                text=last.text.rstrip() + one_line(text).replace(" ", "") + "\n",
                end=last.end if is_mark or end is None else end,
            )
        else:
            start = 0.0 if start is None and end is not None and not words else start  # protobuf's zero
            words += words_of(text, speaker_of(speaker), start, end, probability(score))
    return words


def phrase(
    readings: Sequence[Heard],
    start: Time = None,
    end: Time = None,
    speaker: Label = None,
    channel: Label = None,
) -> Segment:
    (text, score, tokens), *others = readings[:MAX_DEPTH] or [Heard(None)]
    start, end, timed = seconds(start), seconds(end), words_from(tokens)
    who = speaker_of(speaker)
    words = words_of(text or "", who, start, end)
    if not text:
        words = [word._replace(speaker=who or word.speaker) for word in timed]
    elif words and timed:
        # Word times that stray from their phrase's were never measured.
        strays = any(word.start is not None and word.start < (start or 0) - 1 for word in timed)
        is_sound = start is None or (not strays and any(word.start != word.end for word in timed))
        words = overlay(words, timed if is_sound else [word._replace(start=None, end=None) for word in timed])
    if words:
        words[0] = words[0]._replace(start=start) if words[0].start is None else words[0]
        words[-1] = words[-1]._replace(end=end) if words[-1].end is None else words[-1]
    # A rival's 0 stands for a confidence that was not worked out.
    scores = _confidences([number(score), *(number(other.score) or None for other in others)])
    return Segment(
        words,
        channel=None if channel is None else one_line(str(channel)),
        score=scores[0],
        alternatives=tuple(rival for rival in map(_hypothesis, others, scores[1:]) if rival.text),
    )


def with_own_speakers(segment: Segment) -> Segment:
    """For where each channel counts its speakers from the start."""
    named = [
        w._replace(speaker=w.speaker and f"{w.speaker}, channel {segment.channel}") for w in segment.words
    ]
    return replace(segment, words=named)


def _hypothesis(heard: Heard, score: float | None) -> Hypothesis:
    text, words = heard.text, words_from(heard.tokens)
    if text and not words:
        return Hypothesis(one_line(text), score)
    if text and pieces.join(word.text for word in words) != text:
        words = overlay(words_of(text), words)
    return SplitHypothesis([word.text for word in words], [word.score for word in words], score).hypothesis()


def _confidences(scores: Sequence[float | None]) -> list[float | None]:
    known = [score for score in scores if score is not None]
    if all(0 <= score <= 1 for score in known):
        return list(scores)
    if len(known) == 1:
        return [None] * len(scores)
    # Vosk gives log-likelihoods, which mean something only beside each other.
    total = sum(math.exp(score - max(known)) for score in known)
    return [None if score is None else math.exp(score - max(known)) / total for score in scores]


def overlay(words: Sequence[Word], timed: Sequence[Word]) -> list[Word]:
    """Gives the words of a text what a separate list of words knows about them."""
    places = range(len(words)) if len(words) == len(timed) else _places(words, timed)
    return [
        (word if known.start is None and known.end is None else known)._replace(
            text=word.text,
            speaker=word.speaker or known.speaker,
            score=word.score if known.score is None else known.score,
        )
        for word, known in zip(words, (timed[place] for place in places), strict=True)
    ]


def _places(words: Sequence[Word], timed: Sequence[Word]) -> list[int]:
    return [place for place, _ in align(keys([w.text for w in words]), keys([w.text for w in timed]))]


def number(value: object) -> float | None:
    if value is None or value == "":
        return None
    try:
        found = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"has {shown(value)} in place of a number") from None
    return found if math.isfinite(found) else None


def seconds(value: object, unit: float = 1.0) -> float | None:
    if isinstance(value, dict):  # a protobuf duration, which leaves out whatever is zero
        time = (number(value.get("seconds")) or 0) + (number(value.get("nanos")) or 0) / 1e9
    elif isinstance(value, str) and value and not value.lstrip("-").replace(".", "", 1).isdecimal():
        if (parsed := parse_time(value)) is None:
            raise InputError(f"has {shown(value)} in place of a time")
        time = parsed
    elif (count := number(value)) is None:
        return None
    else:
        time = count * unit
    if time >= LONGEST:
        raise InputError(f"has {shown(value)} in place of a time")
    return max(time, 0.0)


def probability(score: float | None) -> float | None:
    return score if score is None or 0 <= score <= 1 else None


def shown(value: object) -> str:
    kinds = {dict: "an object", list: "a list", type(None): "null"}
    return kinds.get(type(value)) or f"“{one_line(str(value)[:40])}”"
