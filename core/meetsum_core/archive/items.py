"""The decisions and action items of many meetings."""

import datetime
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from msgspec import Struct, msgpack
from msgspec.json import encode

from meetsum_core.archive.keeping import Archive
from meetsum_core.export.json import dump, item_fields
from meetsum_core.results import Kind
from meetsum_core.retrieval.question import parse
from meetsum_core.retrieval.scope import Scope
from meetsum_core.store.index import place_of
from meetsum_core.text.people import is_named, one_name_each
from meetsum_core.text.words import fold, tokenize
from meetsum_core.view import View

_MENDED = ("owner", "brief", "topic")  # as they are read from the index
_Listed = tuple[int, "ListedItem"]  # with its meeting's number
_LEAD_UP = 2  # lines before an item that may name its subject


class ListedItem(Struct, array_like=True, gc=False):
    """What a list shows. The other fields of its JSON are stored apart, since they are ten times as long."""

    place: int  # among its meeting's items of its kind
    lines: tuple[int, ...]  # the key line first
    text: str
    speaker: str | None
    start: float | None
    owner: str | None
    due: str | None
    done: bool
    brief: str
    topic: str | None


def item_parts(view: View, kind: Kind) -> dict[str, bytes]:
    """What the index keeps of the items of one kind."""
    listed, rest = [], []
    for place, item in enumerate(view.minutes.of(kind)):
        fields, lines = item_fields(view, item), [line.index for line in (item.line, *item.quote)]
        listed.append([place, lines, *map(fields.get, ListedItem.__struct_fields__[2:])])
        rest.append(json.dumps({k: v for k, v in fields.items() if k not in _MENDED}, ensure_ascii=False))
    packed = msgpack.encode(listed, enc_hook=lambda number: number.item())
    return {kind: packed, f"{kind} fields": "\n".join(rest).encode()}


def as_json(archive: Archive, kind: Kind, items: Sequence[_Listed]) -> Iterator[str]:
    """Joined as text: decoding and encoding thousands of items would take longer than all the rest."""
    for number, own in groupby(items, lambda pair: pair[0]):
        rest = archive.scope.index.read(f"{kind} fields", number).decode().split("\n")
        origin = dump(archive.origin(number), indent=None).rstrip()
        for _, item in own:
            mended = encode({name: getattr(item, name) for name in _MENDED}).decode()
            yield f"{origin[:-1]}, {mended[1:-1]}, {rest[item.place][1:]}"


@dataclass(frozen=True)
class ItemFilter:
    owner: str | None = None  # of a decision: its speaker
    is_open: bool = False
    about: str | None = None
    since: datetime.date | None = None


def items_of(archive: Archive, kind: Kind, wanted: ItemFilter) -> list[_Listed]:
    """The earliest first."""
    scope, first_day = archive.scope, wanted.since.toordinal() if wanted.since else 0
    numbers = [number for number, card in scope.cards.items() if card.day >= first_day]
    decode = msgpack.Decoder(list[ListedItem]).decode
    items = [(number, item) for number in numbers for item in decode(scope.index.read(kind, number))]
    people = Counter(name for card in scope.cards.values() for name in card.people)
    mended = {name: scope.glossary.mend(name) for name in people}
    names = one_name_each(map(mended.__getitem__, people.elements()))
    for number, item in items:
        item.owner = item.owner and names[mended[item.owner]] if item.owner in mended else item.owner
        if (glossary := scope.glossaries[number]).pairs:
            item.brief, item.topic = glossary.mend(item.brief), item.topic and glossary.mend(item.topic)
    if wanted.owner:
        role = "owner" if kind == Kind.ACTION else "speaker"
        present = {getattr(item, role) for _, item in items}
        theirs = {name for name in present if name and is_named(name, wanted.owner)}
        items = [(number, item) for number, item in items if getattr(item, role) in theirs]
    found = _about(scope, wanted.about, items) if wanted.about else items
    return [(number, item) for number, item in found if not (wanted.is_open and item.done)]


def _about(scope: Scope, subject: str, items: list[_Listed]) -> Iterator[_Listed]:
    """Those whose lines, wording and topic hold two thirds of a subject's words."""
    words = parse(subject, scope).subject or tokenize(subject)
    said = [set(map(place_of, scope.rows(word).tolist())) for word in words]
    languages = {language.code: language for language in scope.languages}
    asked = {code: language.folded_stems(words)[1] for code, language in languages.items()}
    for number, item in items:
        code, key = scope.cards[number].language, item.lines[0]
        places = [(number, index) for index in (*item.lines, *range(key - _LEAD_UP, key))]
        wording = fold(f"{item.brief} {item.topic or ''}")
        held = sum(
            not lines.isdisjoint(places)
            # The first test only saves time.
            or (stem[:-1] in wording and stem in languages[code].folded_stems(tokenize(wording))[1])
            for lines, stem in zip(said, asked[code], strict=True)
        )
        if held > 0 and 3 * held >= 2 * len(words):
            yield number, item
