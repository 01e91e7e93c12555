"""The decisions and action items of many meetings."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import msgpack

from meetsum_core.archive.keeping import Archive
from meetsum_core.results import Kind
from meetsum_core.retrieval.question import parse
from meetsum_core.retrieval.scope import Scope, place_of
from meetsum_core.retrieval.terms import CAPITALS, stems
from meetsum_core.text.people import is_named, one_name_each
from meetsum_core.text.words import tokenize

Fields = dict[str, Any]  # an item as in JSON, and its "lines" by position, the key line first
_LEAD_UP = 2  # lines before an item that may name its subject


@dataclass(frozen=True)
class ItemFilter:
    owner: str | None = None  # of a decision: its speaker
    is_open: bool = False
    about: str | None = None
    since: datetime.date | None = None


def items_of(archive: Archive, kind: Kind, wanted: ItemFilter) -> list[tuple[int, Fields]]:
    """Each with its meeting's number, the earliest first."""
    scope = archive.scope
    numbers = [
        n for n in archive.sources if not wanted.since or scope.cards[n].day >= wanted.since.toordinal()
    ]
    items = [(n, item) for n in numbers for item in msgpack.decode(scope.index.read("items", n))[kind]]
    names = one_name_each(scope.glossary.mend(name) for card in scope.cards.values() for name in card.people)
    for number, item in items:
        mend = scope.glossaries[number].mend
        owner = item["owner"] and scope.glossary.mend(item["owner"])
        item.update(
            owner=names.get(owner, owner),
            brief=mend(item["brief"]),
            topic=item["topic"] and mend(item["topic"]),
        )
    if wanted.owner:
        role = "owner" if kind == Kind.ACTION else "speaker"
        people = {name for name in {item[role] for _, item in items} if name and is_named(name, wanted.owner)}
        items = [(number, item) for number, item in items if item[role] in people]
    if wanted.about:
        is_about = _about(scope, wanted.about)
        items = [pair for pair in items if is_about(*pair)]
    return [(number, item) for number, item in items if not (wanted.is_open and item["done"])]


def _about(scope: Scope, subject: str) -> Callable[[int, Fields], bool]:
    """Whether an item's lines, wording and topic hold two thirds of a subject's words."""
    words = parse(subject, scope).subject or tokenize(subject)
    said = [set(map(place_of, scope.rows(word).tolist())) for word in words]
    languages = {language.code: language for language in scope.languages}
    asked = {code: stems(words, language)[1] for code, language in languages.items()}

    def is_about(number: int, item: Fields) -> bool:
        code, key = scope.cards[number].language, item["lines"][0]
        places = [(number, index) for index in (*item["lines"], *range(key - _LEAD_UP, key))]
        worded = stems(tokenize(f"{item['brief']} {item['topic'] or ''}"), languages[code])[1]
        held = sum(
            not lines.isdisjoint(places) or (stem in worded and CAPITALS not in stem)
            for lines, stem in zip(said, asked[code], strict=True)
        )
        return held > 0 and 3 * held >= 2 * len(words)

    return is_about
