"""Runs the experiments: the library side of `reproduce`."""

from collections.abc import Sequence

from meetsum_core.common.jobs import Progress
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import Conditions
from meetsum_core.evaluation.report import Table
from meetsum_core.experiments import nbest, speaker, speaker_counts
from meetsum_core.experiments.study import Study

_ON_THE_CORPUS = {
    "speaker-filter": speaker_counts.stop_word_filter,
    "speaker-table1": speaker_counts.table1,
    "speaker-table2": speaker_counts.table2,
    "speaker-table3": speaker.table3,
    "speaker-table4": speaker.table4,
}
_ON_EACH_KIND_OF_LISTS = {
    "nbest-table1": nbest.table1,
    "nbest-figure1": nbest.figure1,
    "nbest-figure2": nbest.figure2,
    "nbest-pooled": nbest.pooled,
    "nbest-choices": nbest.choices,
}


def reproduce(conditions: Conditions, names: Sequence[str], progress: Progress) -> list[Table]:
    """An experiment whose data is absent gives an empty table that says where to get it."""
    study = Study(conditions, names, progress)
    tables: list[Table] = []
    missing: list[MissingDataError] = []
    for name in names:
        study.experiment = name
        try:
            if name in _ON_THE_CORPUS:
                tables += list(_ON_THE_CORPUS[name](study))
            else:
                tables += [_ON_EACH_KIND_OF_LISTS[name](lists) for lists in nbest.kinds_of_lists(study)]
        except MissingDataError as error:
            missing.append(error)
            tables.append(study.table(f"Not run: {error}"))
    if missing and len(missing) == len(names):
        raise missing[0]
    return tables
