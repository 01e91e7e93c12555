"""Gives each topic its keywords and a title."""

from collections.abc import Collection, Sequence

import numpy as np

from meetsum_core.keywords.tfidf import tfidf_keywords
from meetsum_core.meeting import Chapter
from meetsum_core.models import Models
from meetsum_core.results import Topic
from meetsum_core.text.document import Document


def describe_topics(
    document: Document,
    chapters: Sequence[Chapter],
    *,
    method: str,
    top: int,
    stop_words: Collection[str],
    models: Models,
) -> tuple[Topic, ...]:
    edges = np.array([*(chapter.first for chapter in chapters), len(document)])
    allowed = document.is_content & np.array([word not in stop_words for word in document.words], dtype=bool)
    found = tfidf_keywords(document, edges, allowed, top, models)
    topics = []
    for number, (chapter, stop, keywords) in enumerate(
        zip(chapters, edges[1:].tolist(), found, strict=True), 1
    ):
        inside = document.utterances[chapter.first : stop]
        title = ", ".join(keyword.text for keyword in keywords[:2]).capitalize() or f"Topic {number}"
        start = min((u.start for u in inside if u.start is not None), default=None)
        end = max((u.end for u in inside if u.end is not None), default=None)
        topics.append(Topic(chapter.title or title, chapter.first, stop - 1, start, end, keywords))
    return tuple(topics)
