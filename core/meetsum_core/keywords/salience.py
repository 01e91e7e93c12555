"""How likely a minute-taker is to write a candidate down."""

from dataclasses import dataclass

import numpy as np

from meetsum_core.arrays import Floats, Ints, divide, window_sum
from meetsum_core.keywords.candidates import Candidates
from meetsum_core.keywords.word_classes import ADJECTIVE, ADVERB, DETERMINERS, NOUN, VERB
from meetsum_core.models import Arrays, Models, WordIndex
from meetsum_core.summarize.trees import Trees, logistic
from meetsum_core.text.function_words import word_set
from meetsum_core.text.vectors import Vectors, commonness, word_vectors

PART = "keywords"
_FUNCTION_WORD_RANK = 4.0  # log ranks, as `commonness` gives them
_EVERYDAY_RANK = 8.0
_FAMILIAR = (
    0.6,
    0.75,
)  # the share of well-known terms at which the word table starts to count, and counts fully
# Articles of German, Spanish, French, Italian, Portuguese and Dutch: a noun tends to follow.
_ARTICLES = word_set(
    "der die das den dem des ein eine einen einem einer el la los las un una del al le les du une il lo gli "
    "della o os a as um uma do da de het een"
)


@dataclass(frozen=True)
class Evidence:
    """An entry for each candidate. No feature names a word, so what is learned from them suits any field."""

    features: dict[str, Floats | Ints]
    vectors: Vectors
    terms: list[str]

    @property
    def matrix(self) -> Floats:
        return np.column_stack(list(self.features.values()))


class Salience:
    """Trees over the features, a direction among the word vectors, and a table of single terms."""

    def __init__(self, arrays: Arrays) -> None:
        self._trees, self._direction = Trees(arrays), arrays["direction"]
        self._terms, self._habit, self._is_known = (
            WordIndex(arrays["terms"]),
            arrays["habit"],
            arrays["known"],
        )

    def log_odds(self, evidence: Evidence) -> Floats:
        places = self._terms.find(evidence.terms)
        habit, weight = self._habit[places], evidence.features["weight"] ** 3
        # "Design" reached the minutes of design meetings: that says nothing of it in another field.
        trust = np.interp(np.average(self._is_known[places], weights=weight), _FAMILIAR, (0, 1))
        is_empty = (habit < 0) & (evidence.features["commonness"] < _EVERYDAY_RANK)
        odds: Floats = self._trees.predict(evidence.matrix) + evidence.vectors @ self._direction
        return odds + habit * np.where(is_empty, 1, trust)


def salience(candidates: Candidates, models: Models) -> Floats:
    """From 0 to 1."""
    if candidates.wording.document.is_english:
        return logistic(models.load(PART, Salience).log_odds(gather_evidence(candidates, models)))
    # With no statistics of the language: repeated words, long ones, and those that look like nouns.
    wording = candidates.wording
    noun = wording.term_means(wording.capitalized | wording.follows(wording.is_among(_ARTICLES)))
    letters = np.array([len(word.encode()) for word in wording.document.words])[candidates.word]
    weight = np.log1p(candidates.count) * np.minimum(letters, 9) / 9 * (0.5 + noun[candidates.term])
    return weight / (1 + weight)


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
    return Evidence(features, vectors, [document.terms[number] for number in term.tolist()])
