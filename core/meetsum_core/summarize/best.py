"""The default ranker: the encoder's judgement of each line, with the speaker paper's model beside it."""

from collections import defaultdict

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, logistic
from meetsum_core.encoder.encoding import KEY_OF_ITEM, Encoding, LineOutput
from meetsum_core.results import OUTCOMES, Kind, Reason
from meetsum_core.summarize.ranking import Ranking, best_first, last_resort
from meetsum_core.text.document import Document

PART = "best"
_LEAST_POSTERIOR = 0.01
_FRAGMENT, _FRAGMENT_COST = 5, -2.0  # fewer words seldom stand alone
_REPEAT_COST = -5.0
_ALIKE = 0.7  # the share of two utterances' terms that both hold
_LOOKED_AT = 20  # earlier lines compared for each term, which keeps the time linear


def signals(document: Document, encoding: Encoding, maxent: Floats) -> dict[str, Floats]:
    """What the fitted weights weigh, each under the name that explains it."""
    worth = encoding.chances[LineOutput.WORTH]
    outcome = np.max([encoding.chances[KEY_OF_ITEM[kind]] for kind in OUTCOMES], axis=0)
    return {
        "what it says, in its context": np.log(worth) + _FRAGMENT_COST * (document.sizes < _FRAGMENT),
        "states a decision, task or problem": np.log1p(outcome / worth),
        "words that it costs": -np.log(document.expected_sizes + 3),
        "length, place and similarity": _opinion(maxent),
    }


def rank(
    document: Document, encoding: Encoding, maxent: Floats, at_all_levels: Floats, weights: Floats
) -> Ranking:
    """That model's scores as the settings have it, and at all levels on the 1-best."""
    weighed = zip(signals(document, encoding, at_all_levels).items(), weights, strict=True)
    pushes = {name: values * weight for (name, values), weight in weighed}
    # What leaving out a level or reading deeper does to the paper's model, it does here in full.
    pushes["the levels and the depth"] = _opinion(maxent) - _opinion(at_all_levels)
    pushes["repeats a better line"] = _REPEAT_COST * _repeats(document, np.sum(list(pushes.values()), axis=0))
    has_content = np.isin(np.arange(len(document)), document.term_counts.row)
    usual = {name: push[has_content].mean() if has_content.any() else 0 for name, push in pushes.items()}
    over_usual = np.sum(list(pushes.values()), axis=0) - sum(usual.values())
    scores = np.where(has_content, logistic(over_usual - 2), last_resort(document))

    def reasons(index: int) -> list[Reason]:
        if not has_content[index]:
            return [Reason("no content word", -1.0)]
        kind = max(Kind, key=lambda kind: encoding.line_odds[index, KEY_OF_ITEM[kind]])
        likeliest = f"{kind.noun} {encoding.chances[KEY_OF_ITEM[kind], index]:.0%}"
        labels = [f"{name} ({likeliest})" if n == 0 else name for n, name in enumerate(pushes)]
        moved = (float(push[index] - usual[name]) for name, push in pushes.items())
        return [Reason(label, push) for label, push in zip(labels, moved, strict=True) if push]

    return Ranking(scores, best_first(scores), reasons)


def _repeats(document: Document, worth: Floats) -> Bools:
    """The lines whose terms are nearly those of one that is worth more."""
    row, term, _ = document.term_counts
    rarest_first = term[np.lexsort((np.bincount(term)[term], row))].tolist()
    bounds = np.searchsorted(row, np.arange(len(document) + 1)).tolist()
    holding: defaultdict[int, list[set[int]]] = defaultdict(list)
    repeated = np.zeros(len(document), dtype=bool)
    for index in np.argsort(-worth, kind="stable").tolist():
        ordered = rarest_first[bounds[index] : bounds[index + 1]]
        terms = set(ordered)
        # Two sets that alike must share one of their rarest few terms.
        keys = ordered[: int(len(ordered) * (1 - _ALIKE)) + 1]
        earlier = (other for key in keys for other in holding[key][:_LOOKED_AT])
        repeated[index] = any(len(terms & other) >= _ALIKE * len(terms | other) for other in earlier)
        for key in () if repeated[index] else keys:
            holding[key].append(terms)
    return repeated


def _opinion(posteriors: Floats) -> Floats:
    return np.log(posteriors + _LEAST_POSTERIOR)
