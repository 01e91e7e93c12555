"""The n-best paper's keywords: single content words by TF-IDF over a segment's pooled hypotheses."""

from collections.abc import Sequence

import numpy as np

from meetsum_core.keywords.exclusions import StopPhrases, stopped
from meetsum_core.meeting import Chapter
from meetsum_core.models import Models
from meetsum_core.results import Keyword
from meetsum_core.text import lexicon
from meetsum_core.text.document import Document


def tfidf_keywords(
    document: Document, chapters: Sequence[Chapter], stops: StopPhrases, top: int, idf: str, models: Models
) -> list[list[Keyword]]:
    """Every hypothesis counts alike, as in the paper."""
    rarity = models.load(lexicon.PART, lexicon.Lexicon).idf(document, idf)
    rows = np.concatenate([layer.row for layer in document.layers])
    words = np.concatenate([layer.word for layer in document.layers])
    order = np.argsort(rows, kind="stable")
    is_stop = np.concatenate([stopped(document, layer, stops) for layer in document.layers])
    order = order[(document.is_content[words] & ~is_stop)[order]]
    cuts = np.searchsorted(rows[order], [chapter.first for chapter in chapters[1:]])
    found = []
    for row, word in zip(np.split(rows[order], cuts), np.split(words[order], cuts), strict=True):
        terms, term_of, counts = np.unique(document.term_of[word], return_inverse=True, return_counts=True)
        scores = counts * rarity[terms] / len(document.layers)
        keywords = []
        for best in np.argsort(-scores, kind="stable")[:top]:
            commonest = document.words[int(np.bincount(word[term_of == best]).argmax())]
            mentions = tuple(np.unique(row[term_of == best]).tolist())
            keywords.append(Keyword(document.language.unelided(commonest), float(scores[best]), mentions))
        found.append(keywords)
    return found
