"""The speaker paper's counts over the training meetings: its filter, and Tables 1 and 2."""

from collections.abc import Iterator
from functools import partial
from math import inf

import numpy as np

from meetsum_core.common.arrays import Bools, Floats, divide, run_numbers
from meetsum_core.corpus import catalog, nxt
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import Case, provenance
from meetsum_core.evaluation.report import Table
from meetsum_core.evaluation.significance import jackknifed
from meetsum_core.experiments.study import Study
from meetsum_core.settings import LEVELS
from meetsum_core.summarize.features import FAMILIES

ATTRIBUTES = ("Male/Female", "Native/Non-native", "Faculty/Non-faculty")
# feature -> the paper's row, its AbsDiff at mt, spkr and turn, and its Fisher ratios
_TABLE_1 = {
    "seconds": ("Len second", (0.082, 0.112, 0.067), (0.142, 0.153, 0.022)),
    "words": ("Len word", (0.085, 0.113, 0.068), (0.131, 0.150, 0.025)),
    "seconds before": ("Loc (begin) second", (0.054, 0.063, 0.061), (0.018, 0.023, 0.020)),
    "DAs before": ("Loc (begin) DA", (0.052, 0.059, 0.039), (0.017, 0.021, 0.008)),
    "words before": ("Loc (begin) word", (0.054, 0.062, 0.059), (0.018, 0.023, 0.019)),
    "seconds after": ("Loc (end) second", (0.054, 0.058, 0.071), (0.017, 0.020, 0.025)),
    "DAs after": ("Loc (end) DA", (0.052, 0.058, 0.085), (0.017, 0.021, 0.039)),
    "words after": ("Loc (end) word", (0.054, 0.058, 0.073), (0.018, 0.020, 0.027)),
    "similarity": ("Cos-sim", (0.080, 0.090, 0.043), (0.097, 0.099, 0.014)),
}
_TABLE_2 = ((1.2, 1.5, 1.3), (0.1, 0.5, 0.1), (0.1, 0.2, 0.1))  # ATTRIBUTES by _UNITS
_UNITS = ("second", "DA", "word")
_SMALL = 2.0  # points; the paper calls its largest gap, 1.5, small


def attributes_of(case: Case) -> Bools:
    """Utterances by ATTRIBUTES: whether the speaker is of the first kind."""
    path = case.conditions.nxt
    if not (path and catalog.SHOWCASE in nxt.meeting_names(path)):
        raise MissingDataError(f"the ICSI speaker data is missing: {nxt.WHERE_TO_GET}.")
    of_channel = {
        channel: (person.gender == "male", bool(person.native), person.role == "Professor")
        for channel, person in nxt.read_participants(path, case.name).items()
    }
    return np.array([of_channel.get(u.speaker or "", (False,) * 3) for u in case.meeting.utterances])


def stop_word_filter(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    before, after, turns = [], [], []
    for case in study.each(cases):
        labels, kept = case.in_summary, case.analysis.features().candidates
        speaker = case.analysis.document().speaker
        before.append(np.bincount(labels, minlength=2))
        after.append(np.bincount(labels[kept], minlength=2))
        turns.append([run_numbers(speakers).max() + 1 for speakers in (speaker, speaker[kept])])
    (others, summary), (others_kept, summary_kept) = np.sum(before, axis=0), np.sum(after, axis=0)
    turns_before, turns_after = np.mean(turns, axis=0)
    table = study.table(
        f"{len(cases)} training meetings in place of 48. Stems and a list of function words stand in for "
        "lemmas and part-of-speech tags.",
        *provenance(cases[0], on_asr=False),
    )
    table.add("Non-summary DAs removed, %", "Human", 100 * (1 - others_kept / others), 56.36)
    table.add("Summary DAs removed, %", "Human", 100 * (1 - summary_kept / summary), 9.15)
    table.add("Non-summary DAs to a summary DA, before", "Human", others / summary, 14.45)
    table.add("Non-summary DAs to a summary DA, after", "Human", others_kept / summary_kept, 6.94)
    table.add("Turns a meeting, before", "Human", turns_before, 833.65)
    table.add("Turns a meeting, after", "Human", turns_after, 264.10)
    lost = 100 * (1 - np.divide(after, before))
    table.judge("the filter removes over 50% of the other DAs", lost[:, 0], 50, digits=1)
    table.judge("it removes few summary DAs, taken as under 15%", lost[:, 1], -inf, 15, digits=1)
    yield table


def table1(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    sums: dict[tuple[str, str], list[Floats]] = {}  # of each meeting: both classes' counts, sums and squares
    for case in study.each(cases):
        features = case.analysis.features()
        labels = case.in_summary[features.candidates]
        classes = np.array([labels, ~labels])
        for column, values in features.values.items():
            sums.setdefault(column, []).append(classes @ np.vander(values, 3, increasing=True))

    def parting(criterion: str, feature: str, level: str, meetings: Bools) -> float:
        count, total, squares = np.array(sums[feature, level])[meetings].sum(axis=0).T
        gap, spread = abs(np.subtract(*total / count)), (squares / count - (total / count) ** 2).sum()
        return float(gap if criterion == "AbsDiff" else gap**2 / spread)

    def gain(criterion: str, family: str, level: str, meetings: Bools) -> float:
        ours, mt = ([parting(criterion, f, at, meetings) for f in FAMILIES[family]] for at in (level, "mt"))
        return float(np.mean(ours) - np.mean(mt))

    everyone = np.ones(len(cases), dtype=bool)
    for place, criterion in enumerate(("AbsDiff", "Fisher ratio")):
        table = study.table(f"{len(cases)} training meetings in place of 48.", title_end=f" ({criterion})")
        table.notes += provenance(cases[0], on_asr=False)
        for feature, (row, *published) in _TABLE_1.items():
            for level, value in zip(LEVELS, published[place], strict=True):
                table.add(row, f"{criterion} {level}", parting(criterion, feature, level, everyone), value, 3)
        for family, level in (*((family, "spkr") for family in FAMILIES), ("location", "turn")):
            gains = jackknifed(partial(gain, criterion, family, level), len(cases))
            table.judge(f"{level} beats mt on {family}", gains, digits=3)
        yield table


def table2(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    sums = []
    for case in study.each(cases):
        document, kept = case.analysis.document(), case.analysis.features().candidates
        amounts = np.column_stack([document.seconds, np.ones(len(document)), document.sizes])[kept]
        kinds, labels = attributes_of(case)[kept].T, case.in_summary[kept]
        sums.append([who @ amounts for who in (kinds & labels, kinds, ~kinds & labels, ~kinds)])
    # Each is meetings by attributes by units.
    first_chosen, first, second_chosen, second = np.swapaxes(sums, 0, 1)
    within = 100 * (divide(first_chosen, first) - divide(second_chosen, second))
    weights = divide(first * second, first + second)  # Mantel and Haenszel's: none where one kind is absent

    def gaps(meetings: Bools) -> Floats:
        return divide((weights * within)[meetings].sum(axis=0), weights[meetings].sum(axis=0))

    def in_das(attribute: int) -> Floats:
        return jackknifed(lambda meetings: gaps(meetings)[attribute, 1], len(cases))

    def gender_lead(meetings: Bools) -> float:
        gender, *others = abs(gaps(meetings)[:, 1])
        return float(gender - max(others))

    table = study.table(
        f"{len(cases)} training meetings in place of 48, after the filter. Faculty are the professors. "
        "Speakers are compared within meetings, whose references differ in length. The verdicts count DAs."
    )
    for (row, column), gap in np.ndenumerate(gaps(np.ones(len(cases), dtype=bool))):
        table.add(ATTRIBUTES[row], _UNITS[column], abs(float(gap)), _TABLE_2[row][column], digits=1)
    for n, name in enumerate(ATTRIBUTES):
        table.judge(f"the {name} gap is small, under {_SMALL:g} points", in_das(n), -_SMALL, _SMALL, digits=1)
    table.judge("gender gives the widest gap", jackknifed(gender_lead, len(cases)), digits=1)
    yield table
