"""The n-best paper's keywords: single content words by TF-IDF over a segment's pooled hypotheses."""

import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.keywords.exclusions import StopPhrases, stopped
from meetsum_core.models import Models
from meetsum_core.results import Keyword
from meetsum_core.text import lexicon
from meetsum_core.text.document import Document


def tfidf_keywords(
    document: Document, edges: Ints, stops: StopPhrases, top: int, idf_source: str, models: Models
) -> list[tuple[Keyword, ...]]:
    """Every hypothesis counts alike, as in the paper. Topic n runs from edges[n] up to edges[n + 1]."""
    idf = models.load(lexicon.PART, lexicon.Lexicon).idf(document, idf_source)
    rows = np.concatenate([layer.row for layer in document.layers])
    words = np.concatenate([layer.word for layer in document.layers])
    order = np.argsort(rows, kind="stable")
    is_stop = np.concatenate([stopped(document, layer, stops) for layer in document.layers])
    order = order[(document.is_content[words] & ~is_stop)[order]]
    cuts = np.searchsorted(rows[order], edges[1:-1])
    found = []
    for row, word in zip(np.split(rows[order], cuts), np.split(words[order], cuts), strict=True):
        terms, term_of, counts = np.unique(document.term_of[word], return_inverse=True, return_counts=True)
        scores = counts * idf[terms] / len(document.layers)
        found.append(
            tuple(
                Keyword(
                    text=document.language.unelided(
                        document.words[int(np.bincount(word[term_of == best]).argmax())]
                    ),
                    score=float(scores[best]),
                    mentions=tuple(np.unique(row[term_of == best]).tolist()),
                )
                for best in np.argsort(-scores, kind="stable")[:top]
            )
        )
    return found
