"""Scores systems on a set of meetings: the library side of `evaluate`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog, nxt, samples
from meetsum_core.errors import InputError
from meetsum_core.evaluation import GALLEY, keywords, minutes, questions, segmentation, summary
from meetsum_core.evaluation.cases import Case, Conditions, SeenMeetingError, provenance
from meetsum_core.evaluation.own_files import meetings_by_id, names_in
from meetsum_core.evaluation.report import Table
from meetsum_core.evaluation.tabulation import tabulate
from meetsum_core.evaluation.tasks import Measure, Request

TASKS = {
    "summary": summary.TASK,
    "topics": segmentation.TASK,
    "keywords": keywords.TASK,
    "minutes": minutes.TASK,
    "questions": questions.TASK,
    "false-alarms": minutes.FALSE_ALARMS,
}
_USUAL = ("summary", "topics", "keywords", "minutes", "questions")
_WHY = "the encoder has seen both corpora's train meetings, and cannot be refitted"
_REMEDY = "score dev or test, without --fitted-on"


def evaluate(
    request: Request,
    conditions: Conditions,
    tasks: Sequence[str],
    sources: Sequence[str] = (),
    corpus: str = "icsi",
    split: str | None = None,
    progress: Progress | None = None,
) -> list[Table]:
    """Scores `sources`; or else the meetings of a user's output; or else a split, by default test."""
    tasks = list(dict.fromkeys(tasks))
    summaries = [system for system in request.systems if isinstance(system, Path)]
    if summaries and {"minutes", "questions", "false-alarms"}.intersection(tasks):
        raise InputError("a file of summaries can be scored on the summary task only")
    own = next(filter(None, [*summaries, request.keywords, request.topics]), None)
    if own and not sources and not split:
        sources = names_in(own)
        if summaries and not _needs_meetings(sources, request, summaries):
            by_name = {name: list(summary.measure_texts(name, request)) for name in sources}
            return list(tabulate("summary", summary.TEXTS_TASK, by_name, request, _listed(sources), []))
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
        raise InputError(f"the {tables[0].name} task is {tables[0].notes[0].replace('Not', 'not', 1)}")
    return tables


def implied_tasks(request: Request) -> list[str]:
    """Those for which the user gave files, or else the usual ones."""
    given = {name: task.own(request) or task.references(request) for name, task in TASKS.items()}
    has_summaries = len(request.ours) < len(request.systems)
    return [name for name in TASKS if given[name] or (name == "summary" and has_summaries)] or list(_USUAL)


def _needs_meetings(names: Sequence[str], request: Request, summaries: Sequence[Path]) -> bool:
    """Texts that are scored against texts need no corpus, whatever their files are called."""
    if all(name in samples.names() for name in names):
        return True
    paths = [*request.references, *summaries]
    only_texts = request.references and not request.ours and not any(map(meetings_by_id, paths))
    return all(map(catalog.find, names)) and not only_texts


@dataclass(frozen=True)
class _Job:
    request: Request
    conditions: Conditions
    progress: Progress | None

    def score_split(self, corpus: str, split: str, tasks: Sequence[str]) -> list[Table]:
        if split != GALLEY:
            return self.score(catalog.names(corpus, split), tasks, f"{corpus.upper()} {split}")
        if not self.conditions.nxt:
            raise InputError(f"the {GALLEY} split needs the ICSI topic files: {nxt.WHERE_TO_GET}")
        segmented = nxt.galley_names(self.conditions.nxt)
        names = [name for name in catalog.names("icsi", *catalog.SPLITS) if name in segmented]
        return self.score(names, tasks, "ICSI with Galley's topics")

    def score(self, names: Sequence[str], tasks: Sequence[str], label: str | None) -> list[Table]:
        """A split, which has a `label`, may hold meetings without ASR; one named by the user may not."""
        request, lists = self.request, self.conditions.lists
        on_asr = any(s.transcript == "asr" for s in (request.settings, *request.ours))
        self.conditions.fetch(names, self.progress)
        measured: dict[str, dict[str, list[Measure]]] = {task: {} for task in tasks}
        notes: defaultdict[str, list[str]] = defaultdict(list)
        seen: defaultdict[str, list[str]] = defaultdict(list)
        unheard = []
        for done, name in enumerate(names):
            if self.progress:
                self.progress(f"Scoring {name}", done, len(names))
            case = Case(name, self.conditions)
            if on_asr and not (self.conditions.list_file(case.name) if lists else case.meeting.asr):
                unheard.append(case.name)
                if not label or len(unheard) == len(names):
                    who = f"no meeting of {label} has" if label else f"{case.name} has no"
                    where = f" in {lists}" if lists else "; give some with --lists FOLDER"
                    raise InputError(f"{who} recognizer output{where}")
                continue
            for task in tasks:
                try:
                    if measures := list(TASKS[task].measure(case, request)):
                        measured[task][case.name if case.name not in measured[task] else name] = measures
                        notes[task] += self._notes(case, task, on_asr)
                except SeenMeetingError:
                    seen[task].append(case.name)
        refused = [task for task in seen if not measured[task] and request.with_encoder]
        without_encoder = replace(self, request=request.without_encoder())
        others = without_encoder.score(names, refused, label) if refused else []
        tables: list[Table] = []
        for task, by_meeting in measured.items():
            said = list(dict.fromkeys(notes[task]))
            said += [f"Left out, for lack of recognizer output: {', '.join(unheard)}."] * bool(unheard)
            said += [f"Left out, since {_WHY}: {_listed(seen[task])}."] * bool(seen[task])
            if task in refused:
                tables += [table for table in others if table.name in (task, f"{task}-by-meeting")]
            elif by_meeting:
                scope = f"{label}, {len(by_meeting)} meetings" if label else _listed(list(by_meeting))
                tables += tabulate(task, TASKS[task], by_meeting, request, scope, said)
            else:
                why = f"{_WHY}; {_REMEDY}" if seen[task] else f"it needs {TASKS[task].needs}"
                tables.append(Table(task, TASKS[task].title, notes=[f"Not scored: {why}."]))
        return tables

    def _notes(self, case: Case, task: str, on_asr: bool) -> list[str]:
        request, notes = self.request, provenance(case, on_asr and task != "topics")
        if not request.with_encoder:
            notes.append(f"Not scored: best, phrases and automatic topics, since {_WHY}.")
        if task == "summary":
            notes += ["ROUGE matches Snowball stems."] * request.stemmed
            notes += ["ROUGE reads the human words of the chosen lines."] * request.mapped
        if case.source.annotations and not TASKS[task].references(request) and task != "false-alarms":
            notes.append(f"Labels: {case.annotations.labelled_by}.")
        return notes


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} meetings"
