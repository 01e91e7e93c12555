"""Gives each topic its keywords and a title."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.encoder.encoding import Encoding
from meetsum_core.encoder.outputs import LineOutput
from meetsum_core.keywords import unspaced
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.exclusions import StopPhrases, eligible
from meetsum_core.keywords.salience import salience
from meetsum_core.keywords.selection import FIRST_ROUND, phrase_keywords
from meetsum_core.keywords.tfidf import tfidf_keywords
from meetsum_core.keywords.titles import best_titles
from meetsum_core.keywords.word_classes import token_classes
from meetsum_core.keywords.wording import Wording
from meetsum_core.meeting import Chapter
from meetsum_core.models import Models
from meetsum_core.results import ASIDE, CLOSING, OPENING, Keyword, Topic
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
    code, edges = document.language.code, _edges(document, chapters)
    is_unspaced = code in unspaced.LANGUAGES
    worded = unspaced.in_words(document) if is_unspaced else document
    stops = [unspaced.words_of(entry, code) if is_unspaced else tokenize(entry) for entry in stop_words]
    titles: Sequence[str | None] = [None] * len(chapters)
    if encoding is None:
        found = tfidf_keywords(worded, edges, stops, top, idf, models)
    elif len(candidates := find_candidates(worded, chapters, stops, models)):
        chances = salience(candidates, encoding, models)
        found = phrase_keywords(candidates, chances.written, max(top, FIRST_ROUND))
        titles = best_titles(candidates, chances.in_title)
    else:
        found = [()] * len(chapters)
    written = unspaced.closed_up if is_unspaced else str
    topics = []
    for number, (chapter, stop) in enumerate(zip(chapters, edges[1:].tolist(), strict=True)):
        rows = range(chapter.first, stop)
        keywords = tuple(replace(keyword, text=written(keyword.text)) for keyword in found[number][:top])
        # Phrases are told by English grammar. In another language the best keyword stands in.
        phrase = titles[number] or (keywords[0].text if keywords else f"Topic {number + 1}")
        title = (encoding and _aside(document, encoding, rows)) or _opened(phrase)
        topics.append(_topic(document, chapter.title, title, rows, keywords))
    return tuple(topics)


def find_candidates(
    document: Document, chapters: Sequence[Chapter], stops: StopPhrases, models: Models
) -> Candidates:
    wording = Wording(document)
    return Candidates(
        wording, _edges(document, chapters), eligible(wording, stops), token_classes(wording, models)
    )


def _aside(document: Document, encoding: Encoding, rows: range) -> str | None:
    """A name for greetings, sound checks and goodbyes, which have no subject."""
    sizes = document.sizes[rows] * document.english_lines[rows]
    idle = (1 - encoding.chances(LineOutput.BUSINESS)[rows]) @ sizes
    if len(rows) == len(document) or idle <= (1 - _LEAST_BUSINESS) * document.sizes[rows].sum():
        return None
    return OPENING if rows.start == 0 else CLOSING if rows.stop == len(document) else ASIDE


def _opened(title: str) -> str:
    """With a capital, unless its first word has one elsewhere, as in iPhone."""
    return title[0].upper() + title[1:] if title.partition(" ")[0].islower() else title


def _edges(document: Document, chapters: Sequence[Chapter]) -> Ints:
    return np.array([*(chapter.first for chapter in chapters), len(document)])


def _topic(
    document: Document, given: str | None, title: str, rows: range, keywords: tuple[Keyword, ...]
) -> Topic:
    inside = document.utterances[rows.start : rows.stop]
    start = min((utterance.start for utterance in inside if utterance.start is not None), default=None)
    times = (time for utterance in inside for time in (utterance.start, utterance.end) if time is not None)
    return Topic(
        given or title, rows.start, rows.stop - 1, start, max(times, default=None), keywords, bool(given)
    )
