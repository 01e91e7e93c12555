"""Boosted trees that tell which of a topic's words reach its title or the written minutes."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from meetsum_core.analysis import Analysis
from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.errors import InputError
from meetsum_core.evaluation.keywords import TopicSpan, chapterings, content_stems, segments
from meetsum_core.evaluation.labelled import business_topics
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.salience import Salience, gather_evidence
from meetsum_core.models import Arrays
from meetsum_core.training.data import Calibration


def fit(held_out: Calibration) -> Arrays:
    spans = [(a, business_topics(labels, len(a.document()))) for a, labels in held_out.labelled]
    spans += [(m.analysis, segments(m.analysis.meeting, m.annotations)) for m in held_out.annotated]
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
        candidates = Candidates(document, chapters, (), analysis.models)
        matrix = gather_evidence(candidates, analysis.encoding())
        terms = np.array(document.terms)[candidates.term]
        for segment in group:
            rows = candidates.edges[candidates.topic] == segment.first
            written, titled = list(segment.reference), content_stems([segment.title])
            yield matrix[rows], np.isin(terms[rows], written), np.isin(terms[rows], titled)


def fit_trees(matrix: Floats, target: Bools, depth: int = 5, **options: int) -> Arrays:
    """A classifier as models.trees reads it. `options` go to scikit-learn. `matrix` may hold no NaN."""
    model = HistGradientBoostingClassifier(max_depth=depth, early_stopping=False, random_state=0, **options)
    model.fit(matrix.astype(np.float32), target)
    # scikit-learn has no public way to read these trees; a test compares the two predictions.
    trees = [predictors[0].nodes for predictors in model._predictors]
    leaves = 2**depth
    complete = np.zeros((len(trees), 2 * leaves), dtype=trees[0].dtype)
    for tree, nodes in zip(complete, trees, strict=True):
        tree[1] = nodes[0]
        for place in range(1, leaves):
            node, children = tree[place], slice(2 * place, 2 * place + 2)
            # An early leaf stands in for both of its children.
            tree[children] = node if node["is_leaf"] else nodes[[node["left"], node["right"]]]
    # Rounded down, a threshold moves no single-precision value to the other side.
    exact = complete["num_threshold"][:, :leaves]
    single = exact.astype(np.float32)
    return {
        "trees_feature": complete["feature_idx"][:, :leaves].astype(np.int16),
        "trees_threshold": np.where(single > exact, np.nextafter(single, np.float32(-np.inf)), single),
        "trees_leaf": complete["value"][:, leaves:].astype(np.float32),
        "trees_base": np.array(model._baseline_prediction.item()),
    }
