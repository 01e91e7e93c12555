"""What the recap prints for an item: the few words that let it stand alone."""

import re
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from meetsum_core.encoder.encoding import WordOutput
from meetsum_core.results import Item, Kind, Line, Sentence, Topic, Written
from meetsum_core.settings import Curation
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.shortening import (
    as_sentence,
    content_words,
    rest_of_clause,
    shorten,
    stands_alone,
    worth,
)
from meetsum_core.text.words import tokenize
from meetsum_core.view import View

_REACH = 3  # lines
_WORDS_A_POINT = 600
_BARE = 3  # content words
_NEAR = 0.7  # what is left of a line's worth at each line's distance
_WORD_COST, _LEAST_GAIN = 0.12, 1.5
# What is left of "I'll order it" or "Could you order it?" reads as a task beside its owner's name.
_VERB = r"(?!(?:be|have|need|not|never|also|do is|still|maybe|mind|like|\w+ly)\b|.*\bor I\b)(?=[a-z-]+ )"
_OWN_TASK = re.compile(
    r"^(?:I think |I guess )?(?:I'll|I will|I can|I'm going to|I'm gonna|Let me|"
    rf"What I(?:'ll| will| want to) do is(?: I'll)?) {_VERB}"
)
_GIVEN_TASK = re.compile(rf"^(?:(\w+), )?(?:[Cc]an|[Cc]ould|[Ww]ould|[Ww]ill) you (?:please )?{_VERB}")
_HEDGE = re.compile(r"^I (?:think|guess),? (?:that )?(?=(?:we|I|let's)\b)")


@dataclass(frozen=True, slots=True)
class Brief:
    text: str
    quoted: str  # the same in the speakers' words, whoever worded `text`
    quote: tuple[Line, ...]  # the item's quote, with any further line that `quoted` draws on
    topic: Topic | None
    by_model: bool = False


def brief_of(view: View, item: Item, written: Written | None = None) -> Brief:
    """The user's wording comes first, then a language model's, then the quote."""
    quoted, lines = item.line.text, [item.line]
    if view.document.english_lines[item.line.index]:
        quoted, lines, _ = _clauses(view, item, item.line, item.kind)
        if not stands_alone(quoted) and (subject := _subject(view, item, lines, quoted)):
            is_before = subject.lines[0].index < item.line.index
            quoted = " … ".join((subject.text, quoted) if is_before else (quoted, subject.text))
            lines += subject.lines
        else:
            quoted = _plainly(quoted, item)
    quoted = view.analysis.glossary.mend(quoted)
    quote = tuple(line for _, line in sorted({line.index: line for line in (*lines, *item.quote)}.items()))
    topic = next((topic for topic in view.topics if topic.first <= item.line.index <= topic.last), None)
    sentence = written.items.get((item.kind, item.line.index)) if written and not item.wording else None
    if sentence and _stand(view, sentence.lines):
        return Brief(sentence.text, quoted, sentence.lines, topic, by_model=True)
    return Brief(item.wording or quoted, quoted, item.quote if item.wording else quote, topic)


def recapped(view: View, kind: Kind, *, full: bool = False) -> list[Item]:
    """What one page lists, in meeting order: of the key points, the user's own and the likeliest few."""
    items = view.minutes.of(kind)
    if kind == Kind.POINT and not (items or view.document.is_english):
        items = tuple(Item(kind, line, (line,)) for line in map(view.best_line, view.topics) if line)
    elif kind == Kind.POINT and not full:  # chosen before corrections, so that none pulls in another
        found = (f for f in view.analysis.findings(view.settings, Curation()) if f.kind == kind and f.listed)
        most = min(view.settings.most_keywords, max(view.total_words // _WORDS_A_POINT, 2))
        shown = {*view.curation.items, *(f.index for f in nlargest(most, found, key=lambda f: f.score))}
        items = tuple(item for item in items if item.line.index in shown)
    return sorted(items, key=lambda item: item.line.index)


def title_of(view: View, topic: Topic, written: Written | None) -> str | None:
    """A language model's title for a topic, if it wrote one."""
    title, lines = written.titles.get((topic.first, topic.title), ("", ())) if written else ("", ())
    return title if title and _stand(view, lines) else None


def written_summary(view: View, written: Written | None) -> list[Sentence]:
    return [sentence for sentence in written.summary if _stand(view, sentence.lines)] if written else []


def shares_words(text: str, other: str) -> bool:
    return not set(ENGLISH.stem(content_words(text))).isdisjoint(ENGLISH.stem(content_words(other)))


def _stand(view: View, lines: tuple[Line, ...]) -> bool:
    """What was written from a line goes when that line is dropped or changes."""
    return all(
        line.index not in view.curation.dropped
        and line.index < len(view.texts)
        and (view.line(line.index).text, view.speaker(line.index)) == (line.text, line.speaker)
        for line in lines
    )


class _Clauses(NamedTuple):
    text: str
    lines: list[Line]
    worth: float


def _clauses(view: View, item: Item, line: Line, kind: Kind) -> _Clauses:
    """A line shortened, and completed where a clause of it begins or ends in its speaker's next line."""
    text, lines = line.text, [line]
    for step in (-1, 1):
        other = _neighbour(view, item, line, step)
        if other and (halves := _halves(*(line, other)[::step])):
            text = f"{halves[0]} {text}" if step < 0 else f"{text.rstrip('.…')} {halves[1]}"
            lines.append(other)
    encoding, chances = view.analysis.encoding(view.settings), dict[str, float]()
    for one in lines:
        odds = encoding.word_chances(WordOutput.IN_MINUTES, one.index)
        pieces = zip(view.texts[one.index].split(), odds, strict=False)
        chances |= {word: float(chance) for piece, chance in pieces for word in tokenize(piece)}
    short = shorten(text, kind, chances)
    return _Clauses(short, lines, worth(short, chances))


def _halves(line: Line, following: Line) -> tuple[str, str] | None:
    silence = following.start - line.end if following.start and line.end else 0
    return rest_of_clause(line.text, following.text, silence)


def _neighbour(view: View, item: Item, line: Line, step: int) -> Line | None:
    """Only a line of the quote may lie beyond another speaker's."""
    quoted = (one.index for one in item.quote[::step] if 0 < (one.index - line.index) * step <= _REACH)
    for index in (line.index + step, *islice(quoted, 1)):
        if _is_said(view, index) and view.speaker(index) == line.speaker:
            return view.line(index)
    return None


def _is_said(view: View, index: int) -> bool:
    return 0 <= index < len(view.texts) and bool(view.texts[index]) and index not in view.curation.dropped


def _subject(view: View, item: Item, said: list[Line], text: str) -> _Clauses | None:
    """The most telling of the lines just before and of the quote. A later one serves only a bare text."""
    key, is_bare = item.line.index, len(content_words(text)) < _BARE
    near = {index: _NEAR ** (key - index) for index in range(key - _REACH, key) if _is_said(view, index)}
    near |= {one.index: 1 for one in item.quote if one.index < key or is_bare}
    listed = () if is_bare else (other.line for kind in Kind for other in view.minutes.of(kind))
    found, taken = [], {one.index for one in (*said, *listed)}
    for index, weight in near.items():
        clauses = _clauses(view, item, view.line(index), Kind.POINT)
        if taken.isdisjoint(one.index for one in clauses.lines) and stands_alone(clauses.text):
            found.append((weight * clauses.worth - _WORD_COST * len(clauses.text.split()), index, clauses))
    gain, _, best = max(found, default=(0, 0, None))
    return best if gain > (0 if is_bare else _LEAST_GAIN) else None


def _plainly(text: str, item: Item) -> str:
    if item.kind == Kind.ACTION and item.owner:
        if item.owner == item.line.speaker and (found := _OWN_TASK.match(text)):
            return as_sentence(text[found.end() :])
        if (found := _GIVEN_TASK.match(text)) and (found[1] or "") in item.owner and text.count("?") < 2:
            return as_sentence(text[found.end() :].removesuffix("?"))
    return as_sentence(_HEDGE.sub("", text)) if item.kind in (Kind.DECISION, Kind.ACTION) else text
