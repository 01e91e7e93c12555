"""JSON's values as numbers and times, and its objects by the meaning of their keys or as a vendor's types."""

import math
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from meetsum_core.common.clock import LONGEST, parse_time
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest.formats.columns import find_columns, plain_name, unit_of

Shape = TypeVar("Shape")
Label = int | str | None
Time = float | str | dict[str, float] | None


class VendorObject(msgspec.Struct, rename=lambda name: name.replace("_", "")):
    """An object of a vendor's, whose SDKs write one key as start_time, startTime or StartTime."""


class Fields:
    """A JSON object, read by the meaning of its keys."""

    def __init__(self, node: object) -> None:
        if not isinstance(node, dict):
            raise InputError(f"has {_shown(node)} in place of an object")
        self.node: dict[str, Any] = node
        self._keys, self._plain = _key_tables(tuple(node), tuple(map(type, node.values())))

    def typed(self, shape: type[Shape], *names: str) -> Shape:
        """This object as a VendorObject, or the list under one of its keys as a list of them."""
        try:
            return msgspec.convert(_plain(self.objects(*names) if names else self.node), shape, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"is damaged: {one_line(str(error))}. Export the file again.") from None
        except RecursionError:
            raise InputError("is JSON nested too deeply to be a transcript.") from None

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
        for found in map(self.named, names):
            if type(found) is list and found and type(found[0]) is dict:
                return found
        return []

    def first(self, *names: str) -> "Fields":
        """Of that list; an empty object where there is none."""
        return Fields((self.objects(*names) or [{}])[0])

    @property
    def text(self) -> str | None:
        text = self.get("text")
        if isinstance(text, dict | bool):
            raise InputError(f"has {_shown(text)} in place of its text")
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


@lru_cache(maxsize=256)
def _key_tables(keys: tuple[str, ...], kinds: tuple[type, ...]) -> tuple[dict[str, str], dict[str, str]]:
    """The keys that have a value: by their meaning, and by their plain name."""
    given = {key: kind for key, kind in zip(keys, kinds, strict=True) if kind is not type(None)}
    single = [key for key, kind in given.items() if kind is not list]
    meanings = {field: single[at] for field, at in find_columns(single).items()}
    return meanings, {plain_name(key): key for key in given}


def number(value: object) -> float | None:
    if value is None or value == "":
        return None
    try:
        found = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"has {_shown(value)} in place of a number") from None
    return found if math.isfinite(found) else None


def seconds(value: object, unit: float = 1.0) -> float | None:
    time: float | None
    if isinstance(value, dict):  # a protobuf duration, which leaves out whatever is zero
        time = (number(value.get("seconds")) or 0) + (number(value.get("nanos")) or 0) / 1e9
    elif isinstance(value, str) and value and not value.lstrip("-").replace(".", "", 1).isdecimal():
        time = parse_time(value)
    elif (count := number(value)) is None:
        return None
    else:
        time = count * unit
    if time is None or time >= LONGEST:
        raise InputError(f"has {_shown(value)} in place of a time")
    return max(time, 0.0)


def probability(score: float | None) -> float | None:
    return score if score is None or 0 <= score <= 1 else None


def _shown(value: object) -> str:
    kinds = {dict: "an object", list: "a list", type(None): "null"}
    return kinds.get(type(value)) or f"“{one_line(str(value)[:40])}”"
