"""A labels file: a meeting's minutes, tied to its lines, which are numbered from 1."""

from msgspec import Struct

from meetsum_core.results import Kind


class LabelledItem(Struct, frozen=True, omit_defaults=True):
    text: str
    lines: tuple[int, ...]  # the key line first
    owner: str | None = None
    due: str | None = None
    by: int | None = None  # of a withdrawn item: the line that takes it back


class LabelledTopic(Struct, frozen=True):
    first: int
    title: str
    business: bool = True


class LabelledQuestion(Struct, frozen=True):
    question: str
    answer: str | None = None
    lines: tuple[int, ...] = ()  # empty for a question about something that was never said


class Labels(Struct, frozen=True):
    labelled_by: str
    summary: str = ""
    topics: tuple[LabelledTopic, ...] = ()
    points: tuple[LabelledItem, ...] = ()
    decisions: tuple[LabelledItem, ...] = ()
    actions: tuple[LabelledItem, ...] = ()
    problems: tuple[LabelledItem, ...] = ()
    withdrawn: tuple[LabelledItem, ...] = ()
    questions: tuple[LabelledQuestion, ...] = ()

    def of(self, kind: Kind) -> tuple[LabelledItem, ...]:
        items: tuple[LabelledItem, ...] = getattr(self, kind.section)
        return items
