"""JSON objects read by the meaning of their keys, and the phrases of a maker that has no adapter."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest.formats.columns import find_columns, plain_name, unit_of
from meetsum_core.ingest.formats.phrases import Heard, Token, number, phrase, seconds, shown
from meetsum_core.ingest.segments import Segment
from meetsum_core.meeting import MAX_DEPTH

Shape = TypeVar("Shape")
READINGS = ("alternatives", "nbest", "hypotheses")
WORDS = ("words", "items", "elements", "result", "tokens")


class Fields:
    """A JSON object, read by the meaning of its keys."""

    def __init__(self, node: object) -> None:
        if not isinstance(node, dict):
            raise InputError(f"has {shown(node)} in place of an object")
        self.node: dict[str, Any] = node
        self._keys, self._plain, self._lists = _layout(tuple(node), tuple(map(type, node.values())))

    def typed(self, shape: type[Shape], *names: str) -> Shape:
        """This object as a VendorObject, or the list under one of its keys as a list of them."""
        try:
            return msgspec.convert(_plain(self.objects(*names) if names else self.node), shape, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"is damaged: {one_line(str(error))}. Export the file again.") from None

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
            raise InputError(f"has {shown(text)} in place of its text")
        return None if text is None else str(text)

    def label(self, field: str) -> str | None:
        value = self.get(field)
        if isinstance(value, dict):
            value = Fields(value).named("name", "displayname", "id")
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return None if value is None else one_line(str(value)) or None

    @property
    def score(self) -> float | None:
        value = self.get("confidence")
        return number(self.named("score") if value is None else value)

    @property
    def span(self) -> tuple[float | None, float | None]:
        if isinstance(both := self.node.get("timestamp"), list) and len(both) == 2:
            return seconds(both[0]), seconds(both[1])
        start, end = self._time("start"), self._time("end")
        if end is None and start is not None and (duration := self._time("duration")) is not None:
            end = start + duration
        return start, end

    def _time(self, field: str) -> float | None:
        key = self._keys.get(field)
        return None if key is None else seconds(self.node[key], unit_of(key) or 1.0)


def _plain(node: Any) -> Any:
    if type(node) is dict:
        return {k.lower().replace("_", ""): _plain(v) for k, v in node.items() if v is not None}
    return [_plain(value) for value in node] if type(node) is list else node


def read_phrase(fields: Fields) -> Segment:
    best, *others = [Fields(node) for node in fields.objects(*READINGS)[:MAX_DEPTH]] or [fields]
    heard = _heard(best, best.objects(*WORDS) or fields.objects(*WORDS))
    start, end = fields.span
    is_blank = "text" in fields.node or [] in fields.node.values()
    if heard.text is None and not heard.tokens and start is not None and not is_blank:
        raise InputError("has times but no text")
    channel = fields.named("channel", "channeltag", "channellabel")
    segment = phrase(
        [heard, *(_heard(other, other.objects(*WORDS)) for other in others)],
        start,
        end,
        fields.label("speaker") or best.label("speaker"),
        channel if isinstance(channel, str | int) else None,
    )
    return replace(segment, recording=fields.label("recording"))


def _heard(reading: Fields, words: list[Any]) -> Heard:
    return Heard(reading.text, reading.score, [_token(Fields(node)) for node in words])


def _token(item: Fields) -> Token:
    spelled = Fields(found[0]) if (found := item.objects("alternatives")) else item
    if (text := spelled.text) is None:
        raise InputError("has a word with no text")
    speaker = item.label("speaker") or spelled.label("speaker")
    return Token(text, *item.span, spelled.score, speaker, str(item.node.get("type")).startswith("punct"))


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
