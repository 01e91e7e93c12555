"""Scores systems on a set of meetings: the library side of `evaluate`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog, nxt, samples
from meetsum_core.errors import InputError
from meetsum_core.evaluation.cases import Case, Conditions, provenance
from meetsum_core.evaluation.choices import GALLEY
from meetsum_core.evaluation.own_files import meetings_by_id, names_in
from meetsum_core.evaluation.report import Table
from meetsum_core.evaluation.tabulation import tabulate
from meetsum_core.evaluation.tasks import Measure, Request, keywords, minutes, questions, summary, topics
from meetsum_core.models import Models
from meetsum_core.training.held_out import models_without

_TASKS = {
    "summary": summary.TASK,
    "topics": topics.TASK,
    "keywords": keywords.TASK,
    "minutes": minutes.TASK,
    "questions": questions.TASK,
    "false-alarms": minutes.FALSE_ALARMS,
}
_USUAL = ("summary", "topics", "keywords", "minutes", "questions")


def evaluate(
    request: Request,
    conditions: Conditions,
    *,
    sources: Sequence[str] = (),
    corpus: str = "icsi",
    split: str | None = None,
    tasks: Sequence[str] = (),
    progress: Progress | None = None,
) -> list[Table]:
    """Scores `sources`; or else the meetings of a user's summaries; or else a split, by default test."""
    tasks = list(dict.fromkeys(tasks)) or _implied_tasks(request)
    own = next((system for system in request.systems if isinstance(system, Path)), None)
    if own and tasks != ["summary"]:
        raise InputError("a file of summaries can be scored on the summary task only")
    if own and not sources and not split:
        sources = names_in(own)
        if not _needs_meetings(sources, request):
            return _score_texts(sources, request)
    job = _Job(request, conditions, progress)
    if sources:
        tables = job.score(sources, tasks, None)
    else:
        # The reference segmentations cut across the splits, so by default topics have their own meetings.
        splits = dict.fromkeys(tasks, split or "test")
        if "topics" in tasks and corpus == "icsi" and not split and conditions.nxt:
            splits["topics"] = GALLEY
        tables = [
            table
            for chosen in dict.fromkeys(splits.values())
            for table in job.score_split(corpus, chosen, [task for task in tasks if splits[task] == chosen])
        ]
    if not any(table.results for table in tables):
        raise InputError(f"nothing to score: the {tables[0].name} task needs {_TASKS[tables[0].name].needs}")
    return tables


def _implied_tasks(request: Request) -> list[str]:
    has_summaries = request.references or len(request.ours) < len(request.systems)
    implied = ["summary"] * bool(has_summaries) + ["keywords"] * bool(request.keyword_references)
    return implied or list(_USUAL)


def _needs_meetings(names: Sequence[str], request: Request) -> bool:
    """Texts that are scored against texts need no corpus, whatever their files are called."""
    if all(name in samples.names() for name in names):
        return True
    paths = [*request.references, *(system for system in request.systems if isinstance(system, Path))]
    only_texts = request.references and not request.ours and not any(map(meetings_by_id, paths))
    return all(map(catalog.find, names)) and not only_texts


def _score_texts(names: Sequence[str], request: Request) -> list[Table]:
    by_name = {name: list(summary.measure_texts(name, request)) for name in names}
    task = summary.TEXTS_TASK
    return list(tabulate("summary", task, by_name, request.systems, _listed(names), []))


class _Job:
    def __init__(self, request: Request, conditions: Conditions, progress: Progress | None) -> None:
        self._request, self._conditions, self._progress = request, conditions, progress

    def score_split(self, corpus: str, split: str, tasks: Sequence[str]) -> list[Table]:
        if split != GALLEY:
            return self.score(catalog.names(corpus, split), tasks, f"{corpus.upper()} {split}")
        if not self._conditions.nxt:
            raise InputError(f"the {GALLEY} split needs the ICSI topic files: {nxt.WHERE_TO_GET}")
        segmented = nxt.galley_names(self._conditions.nxt)
        names = [name for name in catalog.names("icsi", *catalog.SPLITS) if name in segmented]
        # One set of models serves them all: the topic model has seen none of them.
        models = None if self._conditions.fitted_on else models_without(frozenset(names))
        return self.score(names, tasks, "ICSI with Galley's topics", models)

    def score(
        self, names: Sequence[str], tasks: Sequence[str], label: str | None, models: Models | None = None
    ) -> list[Table]:
        """A split, which has a `label`, may hold meetings without ASR; one named by the user may not."""
        on_asr = any(s.transcript == "asr" for s in (self._request.settings, *self._request.ours))
        self._conditions.fetch(names, self._progress)
        measured: dict[str, dict[str, list[Measure]]] = {task: {} for task in tasks}
        notes: defaultdict[str, list[str]] = defaultdict(list)
        left_out = []
        for done, name in enumerate(names):
            if self._progress:
                self._progress(f"Scoring {name}", done, len(names))
            case = Case(name, self._conditions, models)
            if on_asr and not self._has_asr(case, must=label is None):
                left_out.append(case.name)
                continue
            for task in tasks:
                if measures := list(_TASKS[task].measure(case, self._request)):
                    measured[task][case.name if case.name not in measured[task] else name] = measures
                    notes[task] += self._notes(case, task, on_asr)
        if names and len(left_out) == len(names):
            raise InputError(f"no meeting of {label} has recognizer output{self._in_lists()}")
        skipped = [f"Left out, for lack of recognizer output: {', '.join(left_out)}."] if left_out else []
        tables: list[Table] = []
        for name, by_meeting in measured.items():
            task_ = _TASKS[name]
            if not by_meeting:
                tables.append(Table(name, task_.title, notes=[f"Not scored: it needs {task_.needs}."]))
                continue
            scope = _listed(list(by_meeting)) if label is None else f"{label}, {len(by_meeting)} meetings"
            if name == "summary":
                scope += f", {_size(self._request)}"
            all_notes = [*dict.fromkeys(notes[name]), *skipped]
            tables += tabulate(name, task_, by_meeting, self._request.systems, scope, all_notes)
        return tables

    def _has_asr(self, case: Case, must: bool) -> bool:
        has = bool(self._conditions.list_file(case.name) if self._conditions.lists else case.meeting.asr)
        if must and not has:
            raise InputError(f"{case.name} has no recognizer output{self._in_lists()}")
        return has

    def _in_lists(self) -> str:
        return (
            f" in {self._conditions.lists}" if self._conditions.lists else "; give some with --lists FOLDER"
        )

    def _notes(self, case: Case, task: str, on_asr: bool) -> list[str]:
        notes = provenance(case, on_asr and task != "topics")
        own = {"summary": self._request.references, "keywords": self._request.keyword_references}.get(task)
        if case.source.annotations and not own and task != "false-alarms":
            notes.append(f"Labels: {case.annotations.labelled_by}.")
        return notes


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} meetings"


def _size(request: Request) -> str:
    size = request.settings.size
    amount = (
        f"{100 * size.amount:g}% of the words" if size.unit == "ratio" else f"{size.amount:g} {size.unit}"
    )
    return f"at {amount}" if request.ours else f"baselines at {amount}"
