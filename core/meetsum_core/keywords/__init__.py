"""Gives each topic its keywords and a title."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from meetsum_core.encoder.encoding import Encoding, LineOutput
from meetsum_core.keywords import unspaced
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.phrases import phrase_keywords
from meetsum_core.keywords.salience import salience
from meetsum_core.keywords.tfidf import tfidf_keywords
from meetsum_core.keywords.titles import best_titles
from meetsum_core.meeting import Chapter, Utterance
from meetsum_core.models import Models
from meetsum_core.results import ASIDE, CLOSING, OPENING, Topic
from meetsum_core.text.document import Document
from meetsum_core.text.words import tokenize

_LEAST_BUSINESS = 0.5


def describe_topics(
    document: Document,
    encoding: Encoding | None,
    chapters: Sequence[Chapter],
    *,
    top: int,
    idf: str,
    stop_words: Collection[str],
    models: Models,
) -> tuple[Topic, ...]:
    """Without an encoding, the n-best paper's keywords. A chapter's own title wins."""
    code = document.language.code
    is_unspaced = code in unspaced.LANGUAGES
    worded = unspaced.in_words(document) if is_unspaced else document
    stops = [unspaced.words_of(entry, code) if is_unspaced else tokenize(entry) for entry in stop_words]
    titles: Sequence[str | None] = [None] * len(chapters)
    if encoding is None:
        found = tfidf_keywords(worded, chapters, stops, top, idf, models)
    elif len(candidates := Candidates(worded, chapters, stops, models)):
        chances = salience(candidates, encoding, models)
        found = phrase_keywords(candidates, chances.written, top)
        titles = best_titles(candidates, chances.in_title)
    else:
        found = [[] for _ in chapters]
    written = unspaced.closed_up if is_unspaced else str
    topics = []
    edges = [*(chapter.first for chapter in chapters), len(document)]
    for number, chapter in enumerate(chapters):
        rows = range(edges[number], edges[number + 1])
        keywords = tuple(replace(keyword, text=written(keyword.text)) for keyword in found[number])
        # Phrases are told by English grammar. In another language the best keyword stands in.
        phrase = titles[number] or (keywords[0].text if keywords else f"Topic {number + 1}")
        title = chapter.title or (encoding and _aside(document, encoding, rows)) or _opened(phrase)
        start, end = _times(document.utterances[rows.start : rows.stop])
        topics.append(Topic(title, rows.start, rows.stop - 1, start, end, keywords, bool(chapter.title)))
    return tuple(topics)


def _aside(document: Document, encoding: Encoding, rows: range) -> str | None:
    """A name for greetings, sound checks and goodbyes, which have no subject."""
    sizes = document.sizes[rows] * document.english_lines[rows]
    idle = (1 - encoding.chances[LineOutput.BUSINESS, rows]) @ sizes
    if len(rows) == len(document) or idle <= (1 - _LEAST_BUSINESS) * document.sizes[rows].sum():
        return None
    return OPENING if rows.start == 0 else CLOSING if rows.stop == len(document) else ASIDE


def _opened(title: str) -> str:
    """With a capital, unless its first word has one elsewhere, as in iPhone."""
    return title[0].upper() + title[1:] if title.partition(" ")[0].islower() else title


def _times(said: Sequence[Utterance]) -> tuple[float | None, float | None]:
    starts, ends = [u.start for u in said if u.start is not None], [u.end for u in said if u.end is not None]
    return min(starts, default=None), max(starts + ends, default=None)
