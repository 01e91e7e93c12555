"""A language model words a View's items, titles and summary, each from its own lines alone.

It never chooses an item, an owner or a deadline.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from meetsum_core.common.jobs import Progress
from meetsum_core.export.briefs import Brief, brief_of, recapped, shares_words
from meetsum_core.results import ASIDES, Item, Kind, Sentence, Written
from meetsum_core.text.shortening import shorten
from meetsum_core.text.words import tokenize
from meetsum_core.view import View
from meetsum_core.writing.guards import DATES, addresses_a_model, fault
from meetsum_core.writing.sentences import TITLE, Scribe
from meetsum_core.writing.writers import Writer, WriterError, address, open_writer

__all__ = ["Scribe", "Writer", "WriterError", "address", "open_writer", "write_minutes"]
_TASKS = {Kind.DECISION: "Decision", Kind.ACTION: "Task", Kind.PROBLEM: "Problem", Kind.POINT: "Point"}
_WEIGHTS = {Kind.DECISION: 2}  # in the summary, against any other item
_FEWEST_SENTENCES, _MOST_SENTENCES = 3, 5


def write_minutes(
    view: View,
    writer: Writer,
    progress: Progress | None = None,
    on_written: Callable[[Written, str], object] = lambda so_far, newest: None,
) -> Written:
    """What could not be written stays quoted. `progress` also carries the draft of the next sentence."""
    items = [(item, brief_of(view, item)) for kind in _TASKS for item in recapped(view, kind)]
    items = [(item, brief) for item, brief in items if not item.wording]
    topics = [topic for topic in view.topics if not topic.named and topic.title not in ASIDES]
    done, total = 0, len(items) + len(topics) + _MOST_SENTENCES

    def report(draft: str = "") -> None:
        if progress:
            progress(f"Writing: {draft}" if draft else "Writing", min(done, total - 1), total)

    def steps(scribe: Scribe) -> Iterator[tuple[Written, str | None]]:
        for item, brief in items:
            text = _item(view, scribe, item, brief)
            new = {(item.kind, item.line.index): Sentence(text, brief.quote)} if text else {}
            yield replace(written, items=written.items | new), text
        for topic in topics:
            lines = tuple(filter(None, [view.best_line(topic)]))
            words = ", ".join([topic.title, *(keyword.text for keyword in topic.keywords[:3])])
            text = scribe.sentence(TITLE, [*(shorten(one.text, Kind.POINT) for one in lines), words])
            title = {(topic.first, topic.title): Sentence(text, lines)} if text else {}
            yield replace(written, titles=written.titles | title), text
        for group in _groups(items):
            if len(written.summary) < _MOST_SENTENCES:
                notes = [written.items.get((i.kind, i.line.index), (b.quoted,))[0] for i, b in group]
                text = scribe.sentence("Sum up in one short sentence", notes)
                drawn = [place for place, note in enumerate(notes) if shares_words(text or "", note)]
                lines = tuple(line for place in drawn for line in group[place][1].quote)
                if text and drawn and not fault(text, " ".join(notes), " ".join(notes[n] for n in drawn)):
                    yield _with(written, Sentence(text, lines)), text
        for sentence in list(written.items.values()):  # these make up for too many that were thrown away
            told = {line for other in written.summary for line in other.lines}
            if len(written.summary) < _FEWEST_SENTENCES and told.isdisjoint(sentence.lines):
                yield _with(written, sentence), sentence.text

    written = Written()
    if not view.document.is_english:
        return Written(failure="only English minutes can be checked against their lines")
    try:
        report()
        written = Written(writer.name)
        for written, text in steps(Scribe(writer, view.meeting.name, report)):
            done += 1
            report()
            if text:
                on_written(written, text)
    except WriterError as error:
        return replace(written, failure=str(error))
    if items and not (written.items or written.summary):
        return replace(written, failure=f"no sentence of {written.model} kept to its lines")
    return written


def _item(view: View, scribe: Scribe, item: Item, brief: Brief) -> str | None:
    if any(addresses_a_model(line.text) for line in brief.quote):
        return None
    text = scribe.sentence(_TASKS[item.kind], [brief.quoted], shorten(item.line.text, item.kind))
    if text and item.kind == Kind.ACTION:
        words = tokenize(text)
        people = {word for name in view.talk for word in tokenize(name)} - {*tokenize(item.owner or "")}
        if words[0] in people or (item.due and not DATES.intersection(words) <= {*tokenize(item.due)}):
            return None  # it would give the task to another person or day
    return text


def _with(written: Written, sentence: Sentence) -> Written:
    summary = sorted((*written.summary, sentence), key=lambda one: one.lines[0].index)
    return replace(written, summary=tuple(summary))


def _groups(items: Sequence[tuple[Item, Brief]]) -> list[list[tuple[Item, Brief]]]:
    """What the summary's sentences are written from: the two weightiest items of each topic, then others."""
    by_topic = sorted(items, key=lambda pair: pair[1].topic.first if pair[1].topic else 0)
    topics = [list(group) for _, group in groupby(by_topic, key=lambda pair: pair[1].topic)]
    topics.sort(key=lambda group: -sum(_WEIGHTS.get(item.kind, 1) * item.line.score for item, _ in group))
    size = 2 if len(items) >= 2 * _FEWEST_SENTENCES else 1
    groups = [group[at : at + size] for at in range(0, len(items), size) for group in topics]
    return [group for group in groups if group][: _MOST_SENTENCES + 2]
