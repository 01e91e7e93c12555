"""A repr that fits a notebook's cell."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any

_MOST_ITEMS, _MOST_CHARACTERS = 12, 160


def short_repr(value: Any) -> str:
    """A dataclass's, with each long collection as its length."""
    shown = (f"{field.name}={_short(getattr(value, field.name))}" for field in fields(value) if field.repr)
    return f"{type(value).__name__}({', '.join(shown)})"


def _short(value: object) -> str:
    if isinstance(value, str) or not isinstance(value, Collection):
        return repr(value)
    fits = len(value) <= _MOST_ITEMS and len(repr(value)) <= _MOST_CHARACTERS
    return repr(value) if fits else f"<{len(value)} item{'s' * (len(value) > 1)}>"
