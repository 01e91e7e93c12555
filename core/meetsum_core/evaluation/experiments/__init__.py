"""The two papers' tables and figures, one file each, with `run(study)` giving its tables.

The speaker paper: Liu and Liu, "Exploring Speaker Characteristics for Meeting Summarization".
The n-best paper: Liu, Xie and Liu, "Using N-best Recognition Output for Extractive Summarization and
Keyword Extraction in Meeting Speech".
"""

from collections.abc import Sequence
from importlib import import_module

from meetsum_core.common.jobs import Progress
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import Conditions
from meetsum_core.evaluation.choices import EXPERIMENTS
from meetsum_core.evaluation.experiments.study import Study
from meetsum_core.evaluation.report import Table


def reproduce(
    conditions: Conditions, names: Sequence[str] = EXPERIMENTS, progress: Progress | None = None
) -> list[Table]:
    """An experiment whose data is absent gives an empty table that says where to get it."""
    study = Study(conditions, progress)
    tables: list[Table] = []
    missing: list[MissingDataError] = []
    for done, name in enumerate(names):
        study.begin(name, done, len(names))
        experiment = import_module(f"{__name__}.{name.replace('-', '_')}")
        try:
            tables += list(experiment.run(study))
        except MissingDataError as error:
            missing.append(error)
            tables.append(Table(name, experiment.TITLE, notes=[f"Not run: {error}"]))
    if missing and len(missing) == len(names):
        raise missing[0]
    return tables
