"""What tells how much a topic is about each of its terms. No feature names a word, so all suit any field."""

import numpy as np

from meetsum_core.common.arrays import Floats, logistic
from meetsum_core.encoder.encoding import Encoding
from meetsum_core.encoder.outputs import LineOutput, WordOutput
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.word_classes import NOUN, VERB


def gather_evidence(candidates: Candidates, encoding: Encoding) -> Floats:
    """Candidates by features."""
    wording, count, size = candidates.wording, candidates.count, candidates.topic_size
    pieces = encoding.first_pieces[wording.row] + wording.document.layers[0].piece
    opening = np.repeat(candidates.token_edges[:-1], np.diff(candidates.token_edges))
    into_topic = np.arange(len(opening)) - opening
    _, starts, among = np.unique(candidates.topic, return_index=True, return_inverse=True)
    features = [
        *(count, count / size, size, candidates.stretches(60), candidates.lift, into_topic[candidates.first]),
        *(wording.term_means(candidates.classes[:, kind])[candidates.term] for kind in (NOUN, VERB)),
    ]
    titled, written = (
        logistic(encoding.word_odds[pieces, output].astype(float))
        for output in (WordOutput.IN_TITLE, WordOutput.IN_MINUTES)
    )
    worth = encoding.chances(LineOutput.WORTH)[wording.row]
    for chances in (titled, written, worth, titled * np.exp(-into_topic / 100)):
        total = candidates.total(chances)
        features += [total, total / candidates.said, total / np.maximum.reduceat(total + 1e-9, starts)[among]]
    return np.column_stack(features)
