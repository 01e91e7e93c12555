from collections.abc import Iterator
from math import inf

import numpy as np

from meetsum_core.common.arrays import run_numbers
from meetsum_core.evaluation.cases import provenance
from meetsum_core.evaluation.report import Result, Table
from meetsum_core.experiments.study import Study, in_summary
from meetsum_core.experiments.verdicts import verdict

TITLE = "Speaker paper, section 3: the stop-word filter"


def run(study: Study) -> Iterator[Table]:
    cases = study.split("train")
    before, after, turns = [], [], []
    for case in study.each(cases):
        labels, kept = in_summary(case), case.analysis.features().candidates
        speaker = case.analysis.document().speaker
        before.append(np.bincount(labels, minlength=2))
        after.append(np.bincount(labels[kept], minlength=2))
        turns.append([run_numbers(speakers).max() + 1 for speakers in (speaker, speaker[kept])])
    (others, summary), (others_kept, summary_kept) = np.sum(before, axis=0), np.sum(after, axis=0)
    others_lost, summary_lost = 100 * (1 - others_kept / others), 100 * (1 - summary_kept / summary)
    turns_before, turns_after = np.mean(turns, axis=0)
    rows = (
        ("Non-summary DAs removed, %", others_lost, 56.36),
        ("Summary DAs removed, %", summary_lost, 9.15),
        ("Non-summary DAs to a summary DA, before", others / summary, 14.45),
        ("Non-summary DAs to a summary DA, after", others_kept / summary_kept, 6.94),
        ("Turns a meeting, before", turns_before, 833.65),
        ("Turns a meeting, after", turns_after, 264.10),
    )
    lost = 100 * (1 - np.divide(after, before))
    notes = [
        f"{len(cases)} training meetings in place of 48. Stems and a list of function words stand in for "
        "lemmas and part-of-speech tags.",
        *provenance(cases[0], on_asr=False),
        verdict("the filter removes over 50% of the other DAs", lost[:, 0], 50, digits=1),
        verdict("it removes few summary DAs, taken as under 15%", lost[:, 1], -inf, 15, digits=1),
    ]
    results = [Result(row, "Human", float(measured), published) for row, measured, published in rows]
    yield Table("speaker-filter", TITLE, results, notes)
