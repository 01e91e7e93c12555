"""Scores systems on a set of meetings: the library side of `evaluate`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog, nxt, samples
from meetsum_core.errors import InputError
from meetsum_core.evaluation import GALLEY, keywords, minutes, questions, segmentation, summary
from meetsum_core.evaluation.cases import Case, Conditions, SeenMeetingError, provenance
from meetsum_core.evaluation.own_files import meetings_by_id, names_in
from meetsum_core.evaluation.report import ByMeeting, Table, tabulate
from meetsum_core.evaluation.tasks import Request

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
    sources: Sequence[str],
    corpus: str,
    split: str | None,
    progress: Progress,
) -> list[Table]:
    """Scores `sources`; or else the meetings of a user's output; or else a split, by default test."""
    summaries = [system for system in request.systems if isinstance(system, Path)]
    if summaries and {"minutes", "questions", "false-alarms"}.intersection(tasks):
        raise InputError("a file of summaries can be scored on the summary task only")
    own = next(filter(None, [*summaries, request.keywords, request.topics]), None)
    if own and not sources and not split:
        sources = names_in(own)
        if summaries and not _needs_meetings(sources, request, summaries):
            by_name = {name: list(summary.measure_texts(name, request)) for name in sources}
            return list(tabulate("summary", summary.TEXTS_TASK, by_name, request, _listed(sources)))
    # The reference segmentations cut across the splits, so by default topics have their own meetings.
    has_galley = corpus == "icsi" and conditions.nxt and not (sources or split)
    by_split = defaultdict(list)
    for task in dict.fromkeys(tasks):
        by_split[GALLEY if task == "topics" and has_galley else split or "test"].append(task)
    tables: list[Table] = []
    for chosen, its_tasks in by_split.items():
        names, label = (list(sources), "") if sources else _meetings_of(corpus, chosen, conditions.nxt)
        tables += _score(request, conditions, its_tasks, names, label, progress)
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


def _meetings_of(corpus: str, split: str, nxt_path: Path | None) -> tuple[list[str], str]:
    """With what a title calls them."""
    if split != GALLEY:
        return catalog.names(corpus, split), f"{corpus.upper()} {split}"
    if not nxt_path:
        raise InputError(f"the {GALLEY} split needs the ICSI topic files: {nxt.WHERE_TO_GET}")
    segmented = nxt.galley_names(nxt_path)
    return [n for n in catalog.names("icsi", *catalog.SPLITS) if n in segmented], "ICSI with Galley's topics"


def _score(
    request: Request, conditions: Conditions, tasks: list[str], names: list[str], label: str, report: Progress
) -> Iterator[Table]:
    """A split, which has a `label`, may hold meetings without ASR; one named by the user may not."""
    on_asr = any(s.transcript == "asr" for s in (request.settings, *request.ours))
    conditions.fetch(names, report)
    measured: dict[str, ByMeeting] = {task: {} for task in tasks}
    notes: defaultdict[str, list[str]] = defaultdict(list)
    seen: defaultdict[str, list[str]] = defaultdict(list)
    unheard, lists = [], conditions.lists
    for done, name in enumerate(names):
        report(f"Scoring {name}", done, len(names))
        case = Case(name, conditions)
        if on_asr and not (conditions.list_file(case.name) if lists else case.meeting.asr):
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
                    notes[task] += _notes(case, task, request, on_asr)
            except SeenMeetingError:
                seen[task].append(case.name)
    refused = [task for task in seen if not measured[task] and request.with_encoder]
    fallback = request.without_encoder()
    others = list(_score(fallback, conditions, refused, names, label, report)) if refused else []
    for task, by_meeting in measured.items():
        if unheard:
            notes[task].append(f"Left out, for lack of recognizer output: {', '.join(unheard)}.")
        if seen[task]:
            notes[task].append(f"Left out, since {_WHY}: {_listed(seen[task])}.")
        if task in refused:
            yield from (table for table in others if table.name in (task, f"{task}-by-meeting"))
        elif by_meeting:
            scope = f"{label}, {len(by_meeting)} meetings" if label else _listed(list(by_meeting))
            yield from tabulate(task, TASKS[task], by_meeting, request, scope, dict.fromkeys(notes[task]))
        else:
            why = f"{_WHY}; {_REMEDY}" if seen[task] else f"it needs {TASKS[task].needs}"
            yield Table(task, TASKS[task].title, [f"Not scored: {why}."])


def _notes(case: Case, task: str, request: Request, on_asr: bool) -> Iterator[str]:
    yield from provenance(case, on_asr and task != "topics")
    if not request.with_encoder:
        yield f"Not scored: best, phrases and automatic topics, since {_WHY}."
    if task == "summary" and request.stemmed:
        yield "ROUGE matches Snowball stems."
    if task == "summary" and request.mapped:
        yield "ROUGE reads the human words of the chosen lines."
    if case.source.annotations and not TASKS[task].references(request) and task != "false-alarms":
        yield f"Labels: {case.annotations.labelled_by}."


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} meetings"
