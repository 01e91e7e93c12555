"""Runs the experiments: the library side of `reproduce`."""

from collections.abc import Sequence

from meetsum_core.common.jobs import Progress
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import Conditions
from meetsum_core.evaluation.report import Table
from meetsum_core.experiments import (
    nbest_choices,
    nbest_figure1,
    nbest_figure2,
    nbest_pooled,
    nbest_table1,
    speaker_filter,
    speaker_table1,
    speaker_table2,
    speaker_table3,
    speaker_table4,
)
from meetsum_core.experiments.study import Study

_EXPERIMENTS = {
    "speaker-filter": speaker_filter,
    "speaker-table1": speaker_table1,
    "speaker-table2": speaker_table2,
    "speaker-table3": speaker_table3,
    "speaker-table4": speaker_table4,
    "nbest-table1": nbest_table1,
    "nbest-figure1": nbest_figure1,
    "nbest-figure2": nbest_figure2,
    "nbest-pooled": nbest_pooled,
    "nbest-choices": nbest_choices,
}


def reproduce(conditions: Conditions, names: Sequence[str], progress: Progress | None = None) -> list[Table]:
    """An experiment whose data is absent gives an empty table that says where to get it."""
    study = Study(conditions, progress)
    tables: list[Table] = []
    missing: list[MissingDataError] = []
    for done, name in enumerate(names):
        study.step = name, done, len(names)
        try:
            tables += list(_EXPERIMENTS[name].run(study))
        except MissingDataError as error:
            missing.append(error)
            tables.append(Table(name, _EXPERIMENTS[name].TITLE, notes=[f"Not run: {error}"]))
    if missing and len(missing) == len(names):
        raise missing[0]
    return tables
