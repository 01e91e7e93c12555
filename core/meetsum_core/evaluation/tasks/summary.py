from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from meetsum_core.annotations import Annotations, MinuteSentence, Reference
from meetsum_core.errors import InputError
from meetsum_core.evaluation.baselines import fill, longest_first, shuffles
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.own_files import Summary, read_summary
from meetsum_core.evaluation.rouge import Rouge
from meetsum_core.evaluation.sizes import scored_words, utterance_sizes, word_sizes
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.evaluation.tasks import Measure, Request, Task, method_name
from meetsum_core.ingest.scores import files_for
from meetsum_core.meeting import Meeting
from meetsum_core.settings import Settings, Size

_DRAWS = 20


class _Judge:
    """Gives ROUGE always, and DA-F and Pyramid where both sides are utterances of a meeting."""

    def __init__(self, references: Sequence[Summary], meeting: Meeting | None) -> None:
        self.extractive: SummaryScorer | None = None
        if meeting and all(reference.indices for reference in references):
            linked = (Reference("", (MinuteSentence("", "", r.indices or ()),)) for r in references)
            self.extractive = SummaryScorer(meeting, Annotations("", tuple(linked)))
        self._rouge = self.extractive.rouge if self.extractive else Rouge([r.text for r in references])

    def scores(self, summary: Summary) -> dict[str, float]:
        words = self._rouge.encode(summary.text)
        scores = {f"ROUGE-{n}": self._rouge.rouge_n(words, n).f for n in (1, 2)}
        scores["ROUGE-L"] = self._rouge.rouge_l(words).f
        if self.extractive and summary.indices is not None:
            scores["DA-F"] = self.extractive.da_f(summary.indices)
            scores["Pyramid"] = self.extractive.pyramid(summary.indices)
        return scores


def measure(case: Case, request: Request) -> Iterator[Measure]:
    references = _own(request.references, case.name, case.meeting) or [
        _extract(case.meeting, reference.utterances) for reference in case.annotations.references
    ]
    if not references:
        return
    judge = _Judge(references, case.meeting)
    for row, system in {method_name(system): system for system in request.systems}.items():
        summary = (
            _ours(case, system) if isinstance(system, Settings) else _one(system, case.name, case.meeting)
        )
        yield from _mean(row, [judge.scores(summary)])
    yield from _baselines(case, request.settings, judge)
    if len(references) > 1:
        yield from _against_the_others(case, references, request)


def measure_texts(name: str, request: Request) -> Iterator[Measure]:
    """Files against files, with no meeting."""
    references = _own(request.references, name, None)
    if not references:
        raise InputError(f"{name} is no corpus meeting; name its meeting as a SOURCE, or give --reference")
    judge = _Judge(references, None)
    for row, system in {method_name(system): system for system in request.systems}.items():
        if isinstance(system, Settings):
            raise InputError(f"{row} needs a meeting to summarize; name one as a SOURCE")
        summary = _one(system, name, None)
        yield from _mean(row, [judge.scores(summary)])


def _baselines(case: Case, settings: Settings, judge: _Judge) -> Iterator[Measure]:
    texts = case.analysis.view(replace(settings, nbest=1)).texts
    sizes = word_sizes(texts)
    orders = {"Random": shuffles(np.ones_like(sizes), _DRAWS), "Longest first": [longest_first(sizes)]}
    if judge.extractive:
        votes = [judge.extractive.votes[case.original([place])].max() for place in range(len(sizes))]
        orders["Oracle"] = shuffles(np.array(votes, dtype=np.intp), _DRAWS)
    for row, draws in orders.items():
        selections = (sorted(fill(order, sizes, settings.size).tolist()) for order in draws)
        yield from _mean(row, [judge.scores(_said(case, {i: texts[i] for i in s})) for s in selections])


def _against_the_others(case: Case, references: Sequence[Summary], request: Request) -> Iterator[Measure]:
    """Each reference against the rest, and our first system in its place, at its length."""
    judges = [_Judge([*references[:n], *references[n + 1 :]], case.meeting) for n in range(len(references))]
    pairs = list(zip(judges, references, strict=True))
    yield from _mean("A reference against the others", [judge.scores(held) for judge, held in pairs])
    if isinstance(settings := request.systems[0], Settings):
        total = utterance_sizes(case.meeting).sum()
        ratios = (np.clip(scored_words(held.text), 1, total) / total for held in references)
        ours = (_ours(case, replace(settings, size=Size(ratio))) for ratio in ratios)
        scores = [judge.scores(summary) for judge, summary in zip(judges, ours, strict=True)]
        yield from _mean(f"{settings.method} in its place", scores)


def _ours(case: Case, settings: Settings) -> Summary:
    return _said(case, {line.index: line.text for line in case.analysis.view(settings).summary})


def _said(case: Case, lines: dict[int, str]) -> Summary:
    if case.conditions.captions:
        return _extract(case.meeting, case.original(lines))
    return Summary(" ".join(lines.values()), tuple(lines))


def _extract(meeting: Meeting, indices: Iterable[int]) -> Summary:
    ordered = tuple(sorted(indices))
    return Summary(" ".join(meeting.utterances[index].text for index in ordered), ordered)


def _own(paths: Sequence[Path], name: str, meeting: Meeting | None) -> list[Summary]:
    summaries = [read_summary(file, meeting) for path in paths for file in files_for(path, name)]
    if paths and not summaries:
        raise InputError(f"{paths[0]} holds no file named {name}.*")
    return summaries


def _one(path: Path, name: str, meeting: Meeting | None) -> Summary:
    summary, *more = _own([path], name, meeting)
    if more:
        raise InputError(f"{path} holds several files named {name}.*; keep one summary a meeting")
    return summary


def _mean(row: str, scores: Sequence[dict[str, float]]) -> Iterator[Measure]:
    for column in scores[0]:
        if all(column in score for score in scores):
            yield Measure(row, column, 100 * fmean(score[column] for score in scores))


TASK = Task(
    "Summaries",
    measure,
    needs="reference summaries: a corpus meeting's, a sample's, or your own with --reference",
    note="In percent. Oracle draws at random from the pooled references; "
    f"it and Random average {_DRAWS} draws.",
    digits=1,
)
TEXTS_TASK = replace(TASK, note="F-measures, in percent.")
