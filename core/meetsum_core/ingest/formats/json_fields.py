"""One phrase of a recognizer's JSON, whatever its maker calls the fields."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from meetsum_core.common.clock import LONGEST, parse_time
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest import pieces
from meetsum_core.ingest.alignment import align, keys
from meetsum_core.ingest.formats.columns import find_columns, plain_name, unit_of
from meetsum_core.ingest.nbest import Reading
from meetsum_core.ingest.segments import Segment, Word, words_of
from meetsum_core.meeting import MAX_DEPTH, Hypothesis

Node = dict[str, Any]
TICK = 1e-7

_WORD_LISTS = ("displaywords", "words", "items", "elements", "result", "tokens")


class Fields:
    """A JSON object, read by the meaning of its keys."""

    def __init__(self, node: object, unit: float = 1.0) -> None:
        if not isinstance(node, dict):
            raise InputError(f"has {_show(node)} in place of an object")
        self.node: Node = node
        self.unit = unit
        self._keys, self._plain, self._lists = _layout(tuple(node), tuple(map(type, node.values())))

    def get(self, field: str) -> Any:
        return self.node[self._keys[field]] if field in self._keys else None

    def named(self, *names: str) -> Any:
        """The value of the first of these keys that has one, however the key is cased or joined."""
        for name in names:
            if name in self._plain:
                return self.node[self._plain[name]]
        return None

    def objects(self, *names: str) -> list[Any]:
        """The first list of objects under one of these keys."""
        for name in names if self._lists else ():
            if name in self._lists and type((found := self.node[self._plain[name]] or [None])[0]) is dict:
                return list(found)
        return []

    @property
    def text(self) -> str | None:
        text = self.get("text")
        if isinstance(text, dict | bool):
            raise InputError(f"has {_show(text)} in place of its text")
        return None if text is None else str(text)

    def label(self, field: str) -> str | None:
        value = self.get(field)
        if isinstance(value, dict):
            value = Fields(value).named("name", "displayname", "id")
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return None if value is None else one_line(str(value)) or None

    @property
    def speaker(self) -> str | None:
        label = self.label("speaker")
        if (
            label is None
            or label == "?"
            or (label == "0" and plain_name(self._keys["speaker"]) == "speakertag")
        ):
            return None
        return f"Speaker {label}" if label.isdecimal() else label

    @property
    def score(self) -> float | None:
        value = self.get("confidence")
        value = self.named("score", "p") if value is None else value
        if value is None and (log := number(self.named("avglogprob"))) is not None:
            return math.exp(min(log, 0))
        return number(value)

    @property
    def span(self) -> tuple[float | None, float | None]:
        if isinstance(offsets := self.node.get("offsets"), dict):
            return Fields({key: offsets.get(key) for key in ("from", "to")}, 0.001).span
        if isinstance(both := self.node.get("timestamps"), dict):
            return Fields({key: both.get(key) for key in ("from", "to")}).span
        if isinstance(both := self.node.get("timestamp"), list) and len(both) == 2:
            return seconds(both[0]), seconds(both[1])
        start, end = self._time("start"), self._time("end")
        if end is None and start is not None and (duration := self._time("duration")) is not None:
            end = start + duration
        return start, end

    def _time(self, field: str) -> float | None:
        key = self._keys.get(field)
        return None if key is None else seconds(self.node[key], _unit(key) or self.unit)


def number(value: object) -> float | None:
    if value is None or value == "":
        return None
    try:
        found = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"has {_show(value)} in place of a number") from None
    return found if math.isfinite(found) else None


def seconds(value: object, unit: float = 1.0) -> float | None:
    if isinstance(value, dict):  # a protobuf duration, which leaves out whatever is zero
        time = (number(value.get("seconds")) or 0) + (number(value.get("nanos")) or 0) / 1e9
    elif isinstance(value, str) and value and not value.lstrip("-").replace(".", "", 1).isdecimal():
        if (parsed := parse_time(value)) is None:
            raise InputError(f"has {_show(value)} in place of a time")
        time = parsed
    elif (count := number(value)) is None:
        return None
    else:
        time = count * unit
    if time >= LONGEST:
        raise InputError(f"has {_show(value)} in place of a time")
    return max(time, 0.0)


def probability(score: float | None) -> float | None:
    return score if score is None or 0 <= score <= 1 else None


def read_phrase(phrase: Fields) -> Segment:
    readings = [
        Fields(node, phrase.unit)
        for node in phrase.objects("alternatives", "nbest", "hypotheses")[:MAX_DEPTH]
    ]
    best, *others = readings or [phrase]
    timed = read_words(best.objects(*_WORD_LISTS) or phrase.objects(*_WORD_LISTS), phrase.unit)
    text = best.text
    start, end = phrase.span
    if text is None and not timed and start is not None and not phrase.named("recognitionstatus"):
        is_empty = any(type(value) is list and not value for value in phrase.node.values())
        if not is_empty and "text" not in phrase.node:
            raise InputError("has times but no text")
    speaker = phrase.speaker or best.speaker
    words = words_of(text or "", speaker, start, end)
    if not text or any("punctuated_word" in w for w in best.objects("words")[:1]):
        words = [word._replace(speaker=speaker) for word in timed] if speaker else timed
    elif words and timed:
        # Word times that stray from their phrase's were never measured.
        strays = any(word.start is not None and word.start < (start or 0) - 1 for word in timed)
        is_sound = start is None or (not strays and any(word.start != word.end for word in timed))
        words = overlay(words, timed if is_sound else [word._replace(start=None, end=None) for word in timed])
    if words:
        words[0] = words[0]._replace(start=start) if words[0].start is None else words[0]
        words[-1] = words[-1]._replace(end=end) if words[-1].end is None else words[-1]
    # Google writes 0 for the confidences that it does not work out.
    scores = _confidences([best.score, *(reading.score or None for reading in others)])
    alternatives = (_hypothesis(reading, score) for reading, score in zip(others, scores[1:], strict=True))
    channel = phrase.named("channel", "channeltag", "channellabel")
    return Segment(
        words,
        recording=phrase.label("recording"),
        channel=one_line(str(channel)) if isinstance(channel, str | int) else None,
        score=scores[0],
        alternatives=tuple(hypothesis for hypothesis in alternatives if hypothesis.text),
    )


def read_words(nodes: Sequence[object], unit: float = 1.0, *, timed: bool = True) -> list[Word]:
    """Punctuation, and the later tokens of a word, join the word before them."""
    items = [Fields(node, unit) for node in nodes]
    spelled = [
        Fields(found[0]) if "alternatives" in i.node and (found := i.objects("alternatives")) else i
        for i in items
    ]
    texts = [fields.text for fields in spelled]
    has_tokens = any(text[:1] == " " and text.strip() for text in texts if text)
    words: list[Word] = []
    for item, fields, text in zip(items, spelled, texts, strict=True):
        if text is None:
            raise InputError("has a word with no text")
        if not text.strip() or text.startswith("[_"):
            continue
        start, end = item.span if timed else (None, None)
        if start is None and end is not None and not words:
            start = 0.0  # protobuf leaves a zero out
        is_mark = str(item.node.get("type")).startswith("punct")
        if words and (is_mark or (has_tokens and text[0] != " " and not pieces.may_be_unspaced(text))):
            last = words[-1]
            end = last.end if is_mark or end is None else end
            words[-1] = last._replace(
                text=last.text.rstrip() + one_line(text).replace(" ", "") + "\n", end=end
            )
        else:
            speaker = (item.speaker or fields.speaker) if timed else None
            words += words_of(text, speaker, start, end, probability(fields.score))
    return words


def overlay(words: Sequence[Word], timed: Sequence[Word]) -> list[Word]:
    """Gives the words of a text what a separate list of words knows about them."""
    places = range(len(words)) if len(words) == len(timed) else _places(words, timed)
    return [
        Word(
            word.text,
            word.speaker or known.speaker,
            *(
                (word.start, word.end)
                if known.start is None and known.end is None
                else (known.start, known.end)
            ),
            word.score if known.score is None else known.score,
        )
        for word, known in zip(words, (timed[place] for place in places), strict=True)
    ]


def rescaled(segment: Segment, unit: float) -> Segment:
    def scale(time: float | None) -> float | None:
        return None if time is None else time * unit

    return replace(segment, words=[w._replace(start=scale(w.start), end=scale(w.end)) for w in segment.words])


def _places(words: Sequence[Word], timed: Sequence[Word]) -> list[int]:
    return [place for place, _ in align(keys([w.text for w in words]), keys([w.text for w in timed]))]


def _hypothesis(reading: Fields, score: float | None) -> Hypothesis:
    text, nodes = reading.text, reading.objects(*_WORD_LISTS)
    if text and not nodes:
        return Hypothesis(one_line(text), score)
    words = read_words(nodes, timed=False)
    if text and words and pieces.join(word.text for word in words) != text:
        words = overlay(words_of(text), words)
    return Reading([word.text for word in words], [word.score for word in words], score).hypothesis()


def _confidences(scores: Sequence[float | None]) -> list[float | None]:
    known = [score for score in scores if score is not None]
    if all(0 <= score <= 1 for score in known):
        return list(scores)
    if len(known) == 1:
        return [None] * len(scores)
    # Vosk gives log-likelihoods, which mean something only beside each other.
    total = sum(math.exp(score - max(known)) for score in known)
    return [None if score is None else math.exp(score - max(known)) / total for score in scores]


@lru_cache(maxsize=256)
def _layout(
    names: tuple[str, ...], kinds: tuple[type, ...]
) -> tuple[dict[str, str], dict[str, str], set[str]]:
    """Keys by their meaning, keys by their plain name, and the plain names of the lists."""
    given = {name: kind for name, kind in zip(names, kinds, strict=True) if kind is not type(None)}
    single = [name for name, kind in given.items() if kind is not list]
    plain = {plain_name(name): name for name in given}
    meanings = {field: single[at] for field, at in find_columns(single).items()}
    return meanings, plain, {short for short, name in plain.items() if given[name] is list}


@lru_cache(maxsize=256)
def _unit(key: str) -> float | None:
    return TICK if key.lower().endswith("ticks") else unit_of(key)


def _show(value: object) -> str:
    kinds = {dict: "an object", list: "a list", type(None): "null"}
    return kinds.get(type(value)) or f"“{one_line(str(value)[:40])}”"
