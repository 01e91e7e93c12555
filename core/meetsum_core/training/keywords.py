"""Which of a topic's words reach its title or the written minutes."""

from collections.abc import Iterator, Sequence

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.errors import InputError
from meetsum_core.evaluation.keywords import TopicSpan, chapterings, content_stems, segments
from meetsum_core.evaluation.labelled_scores import business_topics
from meetsum_core.keywords import find_candidates
from meetsum_core.keywords.evidence import gather_evidence
from meetsum_core.keywords.salience import Salience
from meetsum_core.models import Arrays
from meetsum_core.training.boosting import fit_trees
from meetsum_core.training.calibration import Calibration


def fit(held_out: Calibration) -> Arrays:
    spans = [(a, business_topics(labels, len(a.document()))) for a, labels in held_out.labelled]
    spans += [(m.analysis, segments(m.analysis.meeting, m.annotations)) for _, m in held_out.annotated]
    seen = [example for analysis, topics in spans for example in _examples(analysis, topics)]
    if not seen:
        raise InputError("the keywords need labels that have topics with titles")
    matrix, *targets = map(np.concatenate, zip(*seen, strict=True))
    return {
        field + name: array
        for field, target in zip(Salience._fields, targets, strict=True)
        for name, array in fit_trees(matrix, target, depth=4, max_iter=60, min_samples_leaf=60).items()
    }


def _examples(analysis: Analysis, spans: Sequence[TopicSpan]) -> Iterator[tuple[Floats, Bools, Bools]]:
    document = analysis.document()
    for chapters, group in chapterings(spans, len(document)):
        candidates = find_candidates(document, chapters, (), analysis.models)
        matrix, terms = (
            gather_evidence(candidates, analysis.encoding()),
            np.array(document.terms)[candidates.term],
        )
        for segment in group:
            rows = candidates.edges[candidates.topic] == segment.first
            written, titled = list(segment.reference), content_stems([segment.title])
            yield matrix[rows], np.isin(terms[rows], written), np.isin(terms[rows], titled)
