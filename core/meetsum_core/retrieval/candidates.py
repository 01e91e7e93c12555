"""Words and vectors propose passages, the reranker reads them, and each of their lines is described."""

import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, product

import numpy as np
from rapidfuzz import fuzz, process

from meetsum_core.common.arrays import Floats, Ints, divide
from meetsum_core.encoder import embed
from meetsum_core.encoder.encoding import Vectors
from meetsum_core.models import Models
from meetsum_core.retrieval.question import Question
from meetsum_core.retrieval.reranker import rerank
from meetsum_core.retrieval.scope import Scope
from meetsum_core.store.index import CAPITALS, MEETING_SHIFT, WORDING_MASK, place_of, row_of
from meetsum_core.text.function_words import SMALL_NUMBERS
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.words import fold, is_unspaced, tokenize

_READ = 14  # passages
_RULINGS, _LOOKED_AT = 4, 60  # further passages for a question about an outcome, and among how many
_REACHES = (0, 1, 4, 12)  # passages to each side
_PROPOSAL = np.array([1, 0.75, 0.5, 0, 2, 1, 0, 0])  # weights of the words at each reach, then of the meaning
_IDENTIFIER = re.compile(r"(?!(?:19|20)\d\d$)\d{3,}|[a-z]+\d{2,}")  # no year
_NEAR = 150  # words
_LEAST_PART = 5  # letters, for a word to be respelt or looked for inside others
_MISSPELT = 82  # the least likeness of letters, in percent


@dataclass(frozen=True)
class PossibleAnswers:
    places: list[tuple[int, int]]  # each line's meeting and position
    held: Floats  # the share of the subject that each line says
    around: Floats  # the same of its passage and the one before
    evidence: dict[str, Floats]  # by what it is of: lines by features
    strength: Floats  # of the best passages and lines; the first is the share of the words in one passage

    @property
    def matrix(self) -> Floats:
        return np.hstack(list(self.evidence.values()))


def candidates(scope: Scope, question: Question, models: Models | None) -> PossibleAnswers:
    """Without the models, which know only English, by words alone."""
    question = _respelt(scope, question)
    said = _mentions(scope, question)
    counts = np.zeros((len(said), len(scope.passages)))
    for count, rows in zip(counts, said, strict=True):
        np.add.at(count, np.searchsorted(scope.passages, rows, "right") - 1, 1)
    weights = np.log1p((len(scope.passages) + 1) / ((counts > 0).sum(axis=1) + 1))
    weights = divide(weights, weights.sum())
    words = weights @ (counts / (counts + 0.6))
    vector = embed(question.text, models) if models else None
    meaning = 0 * words if vector is None else scope.cosines(vector, "vectors", scope.numbers.tolist())
    passages = np.column_stack([_nearby(scope, *pair) for pair in product((words, meaning), _REACHES)])
    proposal = passages @ _PROPOSAL
    # To the models one number is much like another, but ticket 7610 is not ticket 8070.
    numbered = [bool(_IDENTIFIER.fullmatch(word)) for word in question.subject]
    if (is_named := _nearby(scope, counts[numbered].sum(axis=0), 2) > 0).any():
        proposal[~is_named] = -np.inf
    chosen = [passage for passage in _choose(scope, question, proposal) if proposal[passage] > -np.inf]

    stretches = list(map(scope.lines_of, chosen))
    places = [(number, index) for number, lines in stretches for index in lines]
    lengths = [len(lines) for _, lines in stretches]
    earlier = ([row_of(number, index - back) for number, index in places] for back in range(3))
    held = [weights @ np.reshape([np.isin(rows, each) for each in said], (-1, len(rows))) for rows in earlier]
    sizes = np.log1p([scope.talk(number).sizes[index] for number, index in places])
    fit = np.vstack([_fit(scope, vector, *stretch) for stretch in stretches])
    lifts = [np.log((_nearby(scope, count, 2)[chosen] + 0.05) / (count.mean() + 0.05)) for count in counts]
    lift = weights @ np.reshape(lifts, (-1, len(chosen)))
    before = np.subtract(chosen, [lines.start > 0 for _, lines in stretches])
    around = np.repeat(weights @ (counts[:, chosen] + counts[:, before] > 0), lengths)
    in_form = [bool(question.form and question.form.search(scope.talk(n).text(i))) for n, i in places]
    kinds = _kinds(scope, question, places)
    kinds[:, -1] *= np.repeat(np.exp(3 * (proposal[chosen] - proposal.max())), lengths)  # only on the subject
    read = rerank(scope, question.text, chosen, models) if models else np.zeros((len(places), 3))
    evidence = {
        "its passage": np.repeat(np.column_stack([passages[chosen], lift]), lengths, axis=0),
        "its words": np.column_stack([held[0], held[1] + held[2], -sizes, sizes**2, in_form]),
        "its meaning": fit,
        "the speaker": np.array([[float(scope.talk(n).speakers[i] in question.speakers)] for n, i in places]),
        "its kind": kinds,
        "how it reads": read,
    }
    strength = [(weights @ (counts > 0)).max(), meaning.max(), fit[:, 0].max()]
    strength += [read[:, 0].max(), read[:, :2].sum(axis=1).max()]
    return PossibleAnswers(places, held[0], around, evidence, np.array(strength))


def _fit(scope: Scope, vector: Vectors | None, number: int, lines: range) -> Floats:
    """Each line's cosine, how far it stands above the talk around it, and a soft maximum over that talk."""
    if vector is None:
        return np.zeros((len(lines), 3))
    cosines, sizes = scope.cosines(vector, "lines", [number]), np.array(scope.talk(number).sizes)
    near = np.exp(-abs(np.cumsum(sizes)[lines, None] - np.cumsum(sizes)) / _NEAR) * sizes + 1e-9
    near, own = near / near.sum(axis=1, keepdims=True), cosines[lines]
    return np.column_stack([own, (own - near @ cosines).clip(0), np.log(near @ np.exp(10 * cosines))])


def _choose(scope: Scope, question: Question, scores: Floats) -> list[int]:
    """The best; and for a question about an outcome, the latest decisions in or soon after the good ones."""
    order = np.argsort(-scores, kind="stable")
    best = order[: _LOOKED_AT if len(scope.cards) > 1 else _RULINGS].tolist()
    rulings: set[tuple[int, int]] = set()
    for passage in best if question.asks_outcome else ():
        number, _ = scope.lines_of(passage)
        rows = np.array([row_of(number, index) for index in scope.talk(number).decisions()], dtype=np.intp)
        later = np.searchsorted(scope.passages, rows, "right") - 1
        reach = 8 if passage in best[:_RULINGS] else 1
        rulings.update((scope.cards[number].day, p) for p in later.tolist() if 0 <= p - passage <= reach)
    chosen: list[int] = order[:_READ].tolist()
    return chosen + [p for _, p in sorted(rulings, reverse=True) if p not in chosen][:_RULINGS]


def _kinds(scope: Scope, question: Question, places: list[tuple[int, int]]) -> Floats:
    """Each line's chance of being an item's key line, of being in one, and in one of the kind asked for."""
    found: dict[tuple[int, int], Floats] = {}
    for number in {number for number, _ in places}:
        for item in scope.talk(number).findings:
            for index in (item.index, *item.context):
                scores = item.score * np.array([index == item.index, 1, item.kind == question.kind])
                found[number, index] = np.maximum(scores, found.get((number, index), 0))
    return np.array([found.get(place, (0, 0, 0)) for place in places], dtype=float)


def _respelt(scope: Scope, question: Question) -> Question:
    """With the meetings' spelling for a word that they lack: a typing slip, or a name heard otherwise."""
    text, subject = question.text, []
    for word in question.subject:
        if len(word) > _LEAST_PART and word.isalpha() and not len(scope.rows(word, *_halves(word))):
            (stem,) = ENGLISH.stem([fold(word)])
            terms = scope.index.terms(stem[:2])
            alike = process.extract(stem, terms, scorer=fuzz.ratio, score_cutoff=_MISSPELT)
            rows = (int(row) for term, _, _ in alike for row in scope.index.rows([term], scope.numbers))
            if row := next(rows, None):
                number, index = place_of(row)
                words = tokenize(" ".join(scope.talk(number).wordings[index]))
                said = max(words, key=partial(fuzz.ratio, word))
                text, word = re.sub(re.escape(word), said, text, flags=re.IGNORECASE), said
        subject.append(word)
    return replace(question, text=text, subject=tuple(subject))


def _halves(word: str) -> list[str]:
    return [f"{word[:cut]} {word[cut:]}" for cut in range(3, len(word) - 2)]


def _mentions(scope: Scope, question: Question) -> list[Ints]:
    """For each word of the subject, the lines that say it, or write it as two words or as half of one."""
    pairs = [(a, b) for a, b in pairwise(question.subject) if CAPITALS not in a + b and not is_unspaced(a)]
    mentions = []
    for word in question.subject:
        forms = [word, *("".join(pair) for pair in pairs if word in pair)]
        forms += [word.replace(" ", ""), re.sub(r"(?<=[a-z])(?=\d)", " ", word)]
        forms.append(re.sub(r"\b\d\b", lambda digit: SMALL_NUMBERS[int(digit[0])], word))
        if len(word) >= _LEAST_PART and word.isalpha():
            if any(language.code != "en" for language in scope.languages):
                stems = [fold(language.stem([word])[0]) for language in scope.languages]
                forms += [term for term in scope.index.terms("") if any(stem in term for stem in stems)][:200]
            elif not len(scope.rows(*forms)):
                forms += _halves(word)
        mentions.append(np.unique(scope.rows(*forms) & ~WORDING_MASK))
    return mentions


def _nearby(scope: Scope, values: Floats, reach: int) -> Floats:
    """The mean over the passages around each, within its meeting."""
    meeting = scope.passages >> MEETING_SHIFT
    sums = values.copy()
    for step in range(1, reach + 1):
        together = meeting[step:] == meeting[:-step]
        sums[step:] += values[:-step] * together
        sums[:-step] += values[step:] * together
    return sums / (2 * reach + 1)
