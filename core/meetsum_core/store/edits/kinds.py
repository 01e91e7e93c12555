"""The kinds of edit, and the line that a stored one is tied to. Their names are the stored format's."""

from typing import ClassVar

from msgspec import Struct

from meetsum_core.settings import ItemChange, TopicChange


class _Edit(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    slot: ClassVar[str]  # a line, or a speaker, has at most one edit in each


class Pin(_Edit, frozen=True, tag="pin"):
    slot = "summary"
    about: str | None = None  # the question whose answer the line joins too


class Drop(_Edit, frozen=True, tag="drop"):
    slot = "summary"


class Rename(_Edit, frozen=True, tag="rename"):
    """Of the line's speaker. Speakers with one name are one person."""

    slot = "name"
    name: str


class Reassign(_Edit, frozen=True, tag="reassign"):
    slot = "speaker"
    name: str


class ItemEdit(_Edit, frozen=True, tag="item"):
    slot = "item"
    change: ItemChange


class TopicEdit(_Edit, frozen=True, tag="topic"):
    slot = "topic"
    change: TopicChange


Edit = Pin | Drop | Rename | Reassign | ItemEdit | TopicEdit


class Anchor(Struct, frozen=True):
    text: str
    start: float | None
    speaker: str | None
    id: str
    word: int | None  # the line's place in the record's trace; None where it has none


class AnchoredEdit(Struct, frozen=True):
    edit: Edit
    line: Anchor
