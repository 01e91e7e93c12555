"""What tells how much a topic is about each of its terms."""

from dataclasses import dataclass

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, divide, window_sum
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.word_classes import ADJECTIVE, ADVERB, DETERMINERS, NOUN, VERB
from meetsum_core.models import Models
from meetsum_core.text.vectors import Vectors, commonness, word_vectors

_FUNCTION_WORD_RANK = 4.0  # a log rank, as `commonness` gives them


@dataclass(frozen=True)
class Evidence:
    """An entry for each candidate. No feature names a word, so what is learned from them suits any field."""

    features: dict[str, Floats]
    vectors: Vectors
    terms: list[str]
    topic: Ints

    @property
    def matrix(self) -> Floats:
        return np.column_stack(list(self.features.values()))


def gather_evidence(candidates: Candidates, models: Models) -> Evidence:
    wording, document = candidates.wording, candidates.wording.document
    topic, term, count, size = candidates.topic, candidates.term, candidates.count, candidates.topic_size
    ranks = commonness(document, models)
    rarity = np.maximum(ranks - _FUNCTION_WORD_RANK, 0.5)
    is_content = document.is_content[wording.word]
    noun, verb, adjective, adverb = (
        wording.term_means(candidates.classes[:, kind])[term] for kind in (NOUN, VERB, ADJECTIVE, ADVERB)
    )
    weight = np.log1p(count) * rarity[candidates.word] * (0.3 + noun)
    _, starts, among = np.unique(topic, return_index=True, return_inverse=True)
    vectors = word_vectors(document, models)[candidates.word]
    pulls = vectors * weight[:, None] ** 2
    centres = np.add.reduceat(pulls, starts)
    others, whole = centres[among] - pulls, centres.sum(axis=0)
    opening = np.repeat(candidates.token_edges[:-1], np.diff(candidates.token_edges))
    into_topic = np.arange(len(opening)) - opening
    features: dict[str, Floats | Ints] = {
        "count": count,
        "rate": count / size,
        "topic size": size,
        "weight": weight,
        "relative weight": weight / np.maximum.reduceat(weight, starts)[among],
        "stretches": candidates.stretches(60),
        "meeting rate": candidates.meeting_count / len(opening),
        "lift": candidates.lift,
        "first": into_topic[candidates.first],
        "early": candidates.total(np.exp(-into_topic / 100)),
        "span": (candidates.last - candidates.first) / size,
        "commonness": ranks[candidates.word],
        "letters": np.array([len(word) for word in document.words])[candidates.word],
        "noun": noun,
        "verb": verb,
        "adjective": adjective,
        "adverb": adverb,
        "determined": wording.term_means(wording.follows(wording.is_among(DETERMINERS)))[term],
        "modifies": wording.term_means(wording.precedes(is_content))[term],
        "modified": wording.term_means(wording.follows(is_content))[term],
        "density": candidates.total(window_sum(rarity[wording.word] * is_content, -10, 10)) / candidates.said,
        "topic likeness": divide((others * vectors).sum(axis=1), np.linalg.norm(others, axis=1)),
        "meeting likeness": divide(vectors @ whole, float(np.linalg.norm(whole))),
    }
    columns = {name: values.astype(float) for name, values in features.items()}
    return Evidence(columns, vectors, [document.terms[number] for number in term.tolist()], topic)
