"""Gives each topic its keywords and a title."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.keywords import unspaced
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.exclusions import StopPhrases, eligible
from meetsum_core.keywords.selection import FIRST_ROUND, phrase_keywords
from meetsum_core.keywords.tfidf import tfidf_keywords
from meetsum_core.keywords.titles import make_titles
from meetsum_core.keywords.word_classes import token_classes
from meetsum_core.keywords.wording import Wording
from meetsum_core.meeting import Chapter
from meetsum_core.models import Models
from meetsum_core.results import Keyword, Topic
from meetsum_core.text.document import Document
from meetsum_core.text.words import tokenize


def describe_topics(
    document: Document,
    chapters: Sequence[Chapter],
    *,
    method: str,
    top: int,
    stop_words: Collection[str],
    models: Models,
) -> tuple[Topic, ...]:
    """`method` is "phrases" or "tfidf". A chapter's own title wins over one made of keywords."""
    most, code = max(top, FIRST_ROUND), document.language.code
    if code in unspaced.LANGUAGES:
        stops = [unspaced.words_of(entry, code) for entry in stop_words]
        spaced = _keywords(unspaced.in_words(document), chapters, method, most, stops, models)
        found = [tuple(replace(k, text=unspaced.closed_up(k.text)) for k in keywords) for keywords in spaced]
    else:
        found = _keywords(document, chapters, method, most, list(map(tokenize, stop_words)), models)
    titles = make_titles([keywords[:FIRST_ROUND] for keywords in found], code)
    stops_at = _edges(document, chapters)[1:].tolist()
    return tuple(
        _topic(document, chapter.title or title, range(chapter.first, stop), keywords[:top])
        for chapter, stop, title, keywords in zip(chapters, stops_at, titles, found, strict=True)
    )


def find_candidates(
    document: Document, chapters: Sequence[Chapter], stops: StopPhrases, models: Models
) -> Candidates:
    wording = Wording(document)
    return Candidates(
        wording, _edges(document, chapters), eligible(wording, stops, models), token_classes(wording, models)
    )


def _keywords(
    document: Document, chapters: Sequence[Chapter], method: str, top: int, stops: StopPhrases, models: Models
) -> list[tuple[Keyword, ...]]:
    if method == "tfidf":
        return tfidf_keywords(document, _edges(document, chapters), stops, top, models)
    return phrase_keywords(find_candidates(document, chapters, stops, models), top, models)


def _edges(document: Document, chapters: Sequence[Chapter]) -> Ints:
    return np.array([*(chapter.first for chapter in chapters), len(document)])


def _topic(document: Document, title: str, rows: range, keywords: tuple[Keyword, ...]) -> Topic:
    inside = document.utterances[rows.start : rows.stop]
    start = min((utterance.start for utterance in inside if utterance.start is not None), default=None)
    times = (time for utterance in inside for time in (utterance.start, utterance.end) if time is not None)
    return Topic(title, rows.start, rows.stop - 1, start, max(times, default=None), keywords)
