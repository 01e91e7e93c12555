"""Fits the two papers' models: the rarity of words, the speaker paper's classifier, and MMR's lambda."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, product

import numpy as np
from sklearn.linear_model import LogisticRegression

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.models import Arrays, pack_words
from meetsum_core.settings import IDF_SOURCES, LEVELS, PAPER_NORM, TRANSCRIPTS, Size
from meetsum_core.summarize.features import PaperFeatures, columns_of, mix_of
from meetsum_core.summarize.maxent import model_name
from meetsum_core.text.document import Counts

_NORMS = (*(levels for count in (1, 2, 3) for levels in combinations(LEVELS, count)), PAPER_NORM)
_LAMBDAS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def fit_words(cases: Iterable[Case]) -> Arrays:
    """How many DAs, and how many meetings, hold each term. A recognizer has common words of its own."""
    tables = {f"{side}_{source}": Counter[str]() for side in TRANSCRIPTS for source in IDF_SOURCES}
    totals = Counter[str]()
    for case in cases:
        for side in case.sides:
            document = case.analysis.document(side)
            row, word, value = document.word_counts
            holding = np.bincount(Counts.add_up(row, document.term_of[word], value).column)
            by_utterance, by_meeting = f"{side.transcript}_utterances", f"{side.transcript}_meetings"
            tables[by_utterance].update(dict(zip(document.terms, holding.tolist(), strict=True)))
            # A word that the recognizer always misses is no rarer for that, when an alternative brings it.
            tables[by_meeting].update({*document.terms, *case.analysis.document().terms})
            totals.update({by_utterance: len(document), by_meeting: 1})
    terms = sorted(t for t, n in (tables["human_utterances"] + tables["asr_utterances"]).items() if n > 1)
    arrays: Arrays = {"terms": pack_words(terms)}
    for name, table in tables.items():
        arrays[name] = np.array([*(table[term] for term in terms), 0], dtype=np.int32)
        arrays[f"{name}_total"] = np.array(totals[name])
    return arrays


def fit_maxent(cases: Iterable[Case]) -> Arrays:
    """For each set of levels and the paper's mix, on human and on ASR text."""
    examples: dict[bool, list[tuple[PaperFeatures, Bools]]] = {False: [], True: []}
    for case in cases:
        for side in case.sides:
            features = case.analysis.features(side)
            examples[side.transcript == "asr"].append((features, case.in_summary[features.candidates]))
    arrays: Arrays = {}
    for (is_asr, pairs), norm in product(examples.items(), _NORMS):
        matrix = np.vstack([features.matrix(columns_of(mix_of(norm, is_asr))) for features, _ in pairs])
        arrays[model_name(norm, is_asr)] = fit_weights(matrix, np.concatenate([label for _, label in pairs]))
    return arrays


def fit_weights(matrix: Floats, labels: Bools) -> Floats:
    """A weight for each column, then the intercept."""
    model = LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(matrix, labels)
    return np.append(model.coef_[0], model.intercept_).round(5)


def fit_mmr(cases: Iterable[Case]) -> Arrays:
    """As in the n-best paper: by ROUGE-2 of the mapped human words at 18%."""
    totals = dict.fromkeys(_LAMBDAS, 0.0)
    for case in cases:
        scorer = SummaryScorer(case.meeting, case.annotations)
        depths = (1, 2, 5, 10) if case.conditions.lists else (1,)  # derived alternatives have no say
        mmr = replace(case.sides[-1], method="mmr", size=Size(0.18))
        for weight, depth in product(_LAMBDAS, depths):
            view = case.analysis.view(replace(mmr, nbest=depth, relevance_weight=weight))
            totals[weight] += scorer.score_indices(view.chosen).rouge_2
    return {"weights": np.array([max(totals, key=totals.__getitem__)])}
