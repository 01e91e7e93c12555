"""Groups likely lines into items: each of one kind, with one key line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from meetsum_core.common.arrays import Floats, Ints, sum_by
from meetsum_core.encoder.encoding import IN_ITEM, KEY_OF_ITEM, Encoding, LineOutput, Link
from meetsum_core.minutes.assignment import Assigner
from meetsum_core.minutes.context import quoted_lines
from meetsum_core.results import OUTCOMES, Finding, Kind
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import VAGUE, WEAK

PART = "minutes"
Thresholds = Mapping[Kind, float]  # the least score of a listed item

_REVIEWED = 60 / 9000  # lines a word: an hour's talk is reviewed in 60 lines
_FEWEST_REVIEWED = 8
_LEAST_SCORE = 0.02
_LEAST_TERMS = 2  # of a key line, which must name its subject
_LEAST_SUPPORT = 0.1  # of a further line of an item
# Formulas that the labelled meetings hold too seldom to learn.
_SETTLED = re.compile(
    r"(?i)(?:\w+,? )?we(?:['’]ve| have)? (?:all )?(?:decided|agreed|resolved) (?:to|that|on|not) "
)
_UNSETTLED = re.compile(r"(?i)(?:n['’]t|\bnot) (?:yet |been )*(?:decided|agreed)|^sh(?:ould|all) we .*\?$")
_DEFEATED = re.compile(
    r"(?i)(?:motion|amendment|resolution) (?:fail|is lost|is defeat|does(?: not|n't) (?:pass|carry))"
)
_POINTS_BACK = re.compile(r"(?i)\b(?:it|them|instead|after all)\b|\bthat\W*$")
_MOST_LINES = 5  # of an item


def find_items(document: Document, encoding: Encoding, thresholds: Thresholds) -> list[Finding]:
    """In the order of `key_lines`. A blank line, as a dropped one is, is part of no item."""
    found, defeats = [], [line for line, text in enumerate(document.texts) if _DEFEATED.search(text)]
    for kind, index, score in key_lines(document, encoding, thresholds):
        withdrawn_by = None if kind is Kind.POINT else _taken_back_by(document, encoding, index, defeats)
        found.append(Finding(kind, index, score, listed=score >= thresholds[kind], withdrawn_by=withdrawn_by))
    return describe(document, encoding, found)


def describe(document: Document, encoding: Encoding, findings: Sequence[Finding]) -> list[Finding]:
    """Gives each its context, owner and deadline, whoever chose its key line."""
    assigner, described = Assigner(document, encoding), []
    keys = {finding.index for finding in findings if finding.listed and finding.kind is not Kind.POINT}
    for finding in findings:
        support = {finding.index: 1.0} | _support(document, encoding, finding.kind, finding.index)
        if finding.kind is Kind.ACTION:
            finding = replace(finding, owner=assigner.owner(support), due=assigner.due(support))
        context = quoted_lines(document, finding.index, support, keys)
        if finding.due:  # it must be traceable to the quote
            context.add(next(n for n in support if finding.due in " ".join(document.texts[n].split())))
        described.append(replace(finding, context=tuple(sorted(context - {finding.index}))))
    return described


def key_lines(
    document: Document, encoding: Encoding, thresholds: Thresholds
) -> Iterator[tuple[Kind, int, float]]:
    """The outcomes that are listed, the points, and as many more outcomes as a review has room for."""
    line_of, word, _ = document.word_counts
    names_subject = document.is_content & ~np.isin(document.words, [*VAGUE, *WEAK])
    has_subject = sum_by(line_of, names_subject[word], len(document)) >= _LEAST_TERMS
    scores = np.array([encoding.chances[IN_ITEM[k]] + encoding.chances[KEY_OF_ITEM[k]] for k in Kind]) / 2
    decided = scores[IN_ITEM[Kind.DECISION]]
    decided **= [1 / 3 if _SETTLED.match(text) else 1 for text in document.texts]
    decided *= [not _UNSETTLED.search(text) for text in document.texts]
    lines = np.flatnonzero(has_subject & document.english_lines & (scores.max(axis=0) >= _LEAST_SCORE))
    scores, kinds = scores[:, lines], list(Kind)
    least = np.array([thresholds[kind] for kind in Kind])[:, None]
    is_outcome = np.isin(kinds, OUTCOMES)[:, None]
    room = max(_REVIEWED * document.sizes.sum(), _FEWEST_REVIEWED)
    # Nobody should miss a decision because it was also a point, so the listed outcomes choose first.
    for among, floor in ((is_outcome, least), (~is_outcome, least), (is_outcome, None)):
        while (wanted := among & (scores >= (_LEAST_SCORE if floor is None else floor))).any():
            if floor is None and room < 1:
                return
            row, place = np.unravel_index(np.argmax(wanted * scores / least), scores.shape)
            yield kinds[row], int(lines[place]), float(scores[row, place])
            if is_outcome[row]:
                room -= 1
            taken = is_outcome[row] | among  # a point leaves its lines to the review
            scores *= 1 - taken * _same_item(encoding, lines[place], lines)
            scores[:, place] *= ~taken[:, 0]


def _same_item(encoding: Encoding, index: int, lines: Ints) -> Floats:
    own = np.array([index])
    there, back = (encoding.link_chances(Link.SAME_ITEM, *pair) for pair in ((own, lines), (lines, own)))
    chances: Floats = (there[0] + back[:, 0]) / 2
    return chances


def _support(document: Document, encoding: Encoding, kind: Kind, index: int) -> dict[int, float]:
    """The item's lines, the key line first, each with the chance that it is one."""
    inside = encoding.chances[IN_ITEM[kind]]
    lines = np.flatnonzero((inside >= _LEAST_SUPPORT * inside[index]) & (document.sizes > 0))
    chances = np.minimum(inside[lines] / inside[index], 1) * _same_item(encoding, index, lines)
    chances[lines == index] = 1
    best = np.argsort(-chances, kind="stable")[:_MOST_LINES]
    return {int(lines[n]): float(chances[n]) for n in best if chances[n] >= _LEAST_SUPPORT}


def _taken_back_by(document: Document, encoding: Encoding, index: int, defeats: Sequence[int]) -> int | None:
    for line in defeats:
        if line > index and _same_item(encoding, index, np.array([line])) > 0.5:
            return line
    takes_back = encoding.chances[LineOutput.TAKES_BACK]
    later = index + 1 + np.flatnonzero(takes_back[index + 1 :] > _LEAST_SUPPORT)
    later = later[[document.sizes[n] > 0 and _may_mean(document, n, index) for n in later.tolist()]]
    if not len(later):
        return None
    chances = takes_back[later] * encoding.link_chances(Link.TAKEN_BACK_BY, np.array([index]), later)[0]
    withdrawn = (chances.max() + encoding.chances[LineOutput.WITHDRAWN, index]) / 2
    return int(later[chances.argmax()]) if withdrawn > 0.4 else None


def _may_mean(document: Document, line: int, key: int) -> bool:
    """A ruling such as "we agreed to drop the class" ends what it names, and no other decision."""
    text, (row, term, _) = document.texts[line], document.term_counts
    is_own_ruling = _SETTLED.match(text) and not _POINTS_BACK.search(text)
    return not is_own_ruling or not {*term[row == line]}.isdisjoint(term[row == key])
