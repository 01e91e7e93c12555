"""What the recap prints for an item: the few words that let it stand alone."""

import re
from dataclasses import dataclass

from meetsum_core.results import Item, Kind, Line, Sentence, Topic, Written
from meetsum_core.text.layers import stem_words
from meetsum_core.text.shortening import as_sentence, content_words, is_unfinished, shorten, stands_alone
from meetsum_core.view import View

_LONGEST_RUN_ON = 2  # lines that are joined on either side
_LONGEST_SUBJECT = 30  # words
# What is left of "I'll order it" or "Could you order it?" reads as a task beside its owner's name.
_VERB = r"(?!(?:be|have|need|not|never|also|still|maybe|mind|like|\w+ly)\b|.*\bor I\b)(?=[a-z]+ )"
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
    lines = _sentence(view, item.line)
    quoted = " ".join(line.text for line in lines)
    if view.document.english_lines[item.line.index]:
        quoted = shorten(quoted, item.kind)
        if not stands_alone(quoted) and (subject := _subject(view, item, lines, quoted)):
            about = shorten(" ".join(line.text for line in subject), Kind.POINT)
            quoted = " … ".join((about, quoted) if subject[0].index < lines[0].index else (quoted, about))
            lines += subject
        else:
            quoted = _plainly(quoted, item)
    quote = tuple(line for _, line in sorted({line.index: line for line in (*lines, *item.quote)}.items()))
    topic = next((topic for topic in view.topics if topic.first <= item.line.index <= topic.last), None)
    sentence = written.items.get((item.kind, item.line.index)) if written and not item.wording else None
    if sentence and _stand(view, sentence.lines):
        return Brief(sentence.text, quoted, sentence.lines, topic, by_model=True)
    return Brief(item.wording or quoted, quoted, quote, topic)


def title_of(view: View, topic: Topic, written: Written | None) -> str | None:
    """A language model's title for a topic, if it wrote one."""
    title, lines = written.titles.get((topic.first, topic.title), ("", ())) if written else ("", ())
    return title if title and _stand(view, lines) else None


def written_summary(view: View, written: Written | None) -> list[Sentence]:
    return [sentence for sentence in written.summary if _stand(view, sentence.lines)] if written else []


def names_topic(text: str, title: str) -> bool:
    return not set(stem_words(content_words(title))).isdisjoint(stem_words(content_words(text)))


def _stand(view: View, lines: tuple[Line, ...]) -> bool:
    """What was written from a line goes when that line is dropped or changes."""
    return all(
        line.index not in view.curation.dropped
        and line.index < len(view.texts)
        and (view.line(line.index).text, view.speaker(line.index)) == (line.text, line.speaker)
        for line in lines
    )


def _sentence(view: View, line: Line) -> list[Line]:
    """With the lines into which a caption or a recognizer cut the same clause."""
    first = last = line.index
    while line.index - first < _LONGEST_RUN_ON and _runs_on(view, first - 1):
        first -= 1
    while last - line.index < _LONGEST_RUN_ON and _runs_on(view, last):
        last += 1
    return [line if index == line.index else view.line(index) for index in range(first, last + 1)]


def _runs_on(view: View, index: int) -> bool:
    if not 0 <= index < len(view.texts) - 1 or view.curation.dropped & {index, index + 1}:
        return False
    text, following = view.texts[index : index + 2]
    continues = re.match(r"(?:of|to|with|that|than|unless|until|is|are)\b", following)
    return view.speaker(index) == view.speaker(index + 1) and (is_unfinished(text) or bool(continues))


def _subject(view: View, item: Item, said: list[Line], text: str) -> list[Line]:
    """The nearest earlier line of the quote that names a subject. Only a bare text looks further."""
    key = item.line.index
    lines = [line for line in reversed(item.quote) if line.index < key]
    if len(content_words(text)) < 3:
        lines += [view.line(i) for i in (key - 1, key - 2) if i >= 0 and i not in view.curation.dropped]
        lines += [line for line in item.quote if line.index > key]
    for line in lines:
        sentence = _sentence(view, line)
        short = shorten(" ".join(line.text for line in sentence), Kind.POINT)
        is_apart = sentence[-1].index < said[0].index or sentence[0].index > said[-1].index
        if is_apart and stands_alone(short) and len(short.split()) <= _LONGEST_SUBJECT:
            return sentence
    return []


def _plainly(text: str, item: Item) -> str:
    if item.kind == Kind.ACTION and item.owner:
        if item.owner == item.line.speaker and (found := _OWN_TASK.match(text)):
            return as_sentence(text[found.end() :])
        if (found := _GIVEN_TASK.match(text)) and (found[1] or "") in item.owner and text.count("?") < 2:
            return as_sentence(text[found.end() :].removesuffix("?"))
    return as_sentence(_HEDGE.sub("", text)) if item.kind in (Kind.DECISION, Kind.ACTION) else text
