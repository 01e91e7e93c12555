"""Summaries at one length: ours, a user's files, the baselines and the references themselves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from meetsum_core.errors import InputError
from meetsum_core.evaluation.baselines import fill, longest_first, shuffles
from meetsum_core.evaluation.cases import Case
from meetsum_core.evaluation.counts import word_sizes
from meetsum_core.evaluation.own_files import SummaryText, file_of, files_of, parse_summary, read_summary
from meetsum_core.evaluation.rouge import Rouge
from meetsum_core.evaluation.summary_scores import LineScorer
from meetsum_core.evaluation.tasks import LENGTH, Measure, Request, Task, method_name
from meetsum_core.ingest import read_text
from meetsum_core.ingest.scores import is_ranking
from meetsum_core.meeting import Meeting
from meetsum_core.settings import FROM_SCORES, Settings, Size

_DRAWS = 20


class _Judge:
    """Gives ROUGE always, and DA-F and Pyramid where both sides are utterances of a meeting."""

    def __init__(self, references: Sequence[SummaryText], request: Request, case: Case | None = None) -> None:
        are_placed = all(reference.is_placed and reference.pieces for reference in references)
        self.lines = LineScorer(case.meeting, [r.pieces for r in references]) if case and are_placed else None
        self._rouge = Rouge([reference.text for reference in references], stemmed=request.stemmed)
        self._mapped_to = case.meeting if case and (request.mapped or case.conditions.captions) else None
        self.total = max(case.analysis.view(request.settings).total_words, 1) if case else 0

    def scores(self, summary: SummaryText) -> dict[str, float]:
        scores = {LENGTH: 100 * summary.words / self.total} if self.total else {"Words": summary.words}
        if self._mapped_to and summary.is_placed:
            summary = _extract(self._mapped_to, summary.pieces)
        words = self._rouge.encode([summary.text])
        scores |= {f"ROUGE-{n}": 100 * self._rouge.rouge_n(words, n).f for n in (1, 2)}
        scores["ROUGE-L"] = 100 * self._rouge.rouge_l(words).f
        if self.lines and summary.is_placed:
            scores["DA-F"] = 100 * self.lines.da_f(summary.pieces)
            scores["Pyramid"] = 100 * self.lines.pyramid(summary.pieces)
        return scores


def measure(case: Case, request: Request) -> Iterator[Measure]:
    meeting, settings = case.meeting, request.settings
    human = [utterance.text for utterance in meeting.utterances]
    references = [read_summary(file, meeting, human) for file in files_of(request.references, case.name)]
    references = references or [_extract(meeting, own.utterances) for own in case.annotations.references]
    if not references:
        return
    judge, size = _Judge(references, request, case), settings.size
    asked = _in_words(size.amount * judge.total) if size.unit == "ratio" else size
    systems = {method_name(system): _opened(case, system, request, asked) for system in request.systems}
    limits = [limit for system in systems.values() if (limit := _limit(case, system)) is not None]
    shortest = _in_words(min(limits, default=1))
    for row, system in systems.items():
        if isinstance(system, Settings):
            summary = _ours(case, replace(system, size=shortest) if limits else system)
        else:
            summary = system.cut(shortest)
        yield from _mean(row, [judge.scores(summary)])
    if limits:
        size = Size(min(shortest.amount / judge.total, 1))  # the baselines count words in their own way
    yield from _baselines(case, replace(settings, size=size, nbest=1), judge)
    if len(references) > 1:
        yield from _against_the_others(case, references, request)


def measure_texts(name: str, request: Request) -> Iterator[Measure]:
    """Files against files, with no meeting."""
    references = [read_summary(file, None) for file in files_of(request.references, name)]
    if not references:
        raise InputError(f"{name} is no corpus meeting; name its meeting as a SOURCE, or give --reference")
    if request.ours:
        raise InputError(f"{method_name(request.ours[0])} needs a meeting to summarize; name one as a SOURCE")
    texts = {str(s): read_summary(file_of(s, name), None) for s in request.systems if isinstance(s, Path)}
    size = request.settings.size
    if request.cuts_files and size.unit != "words":
        raise InputError("without a meeting, give the length as --words")
    shortest = min(text.words for text in texts.values())
    size = _in_words(min(shortest, size.amount) if request.cuts_files else shortest)
    for row, text in texts.items():
        yield from _mean(row, [_Judge(references, request).scores(text.cut(size))])


def _opened(case: Case, system: Settings | Path, request: Request, asked: Size) -> Settings | SummaryText:
    if isinstance(system, Settings):
        return system
    file = file_of(system, case.name)
    content = read_text(file)  # once, since it may be a pipe
    if is_ranking(content.split("\n")):
        return replace(request.settings, method=FROM_SCORES, scores=file)
    summary = parse_summary(content, file, case.meeting, case.analysis.view(request.settings).texts)
    if request.cuts_files and asked.unit == "lines" and not summary.is_placed:
        raise InputError("plain text has no utterances to count; give its length as --words or --ratio")
    return summary.cut(asked) if request.cuts_files else summary


def _limit(case: Case, system: Settings | SummaryText) -> int | None:
    """The words of a summary that cannot grow: a file's, or that of a ranking which ends too early."""
    if isinstance(system, SummaryText):
        return system.words
    view, size = case.analysis.view(system), system.size
    reached = len(view.chosen) if size.unit == "lines" else view.summary_words
    is_short = reached < size.amount * (view.total_words if size.unit == "ratio" else 1)
    return view.summary_words if is_short else None


def _in_words(count: float) -> Size:
    return Size(max(count, 1), "words")


def _baselines(case: Case, settings: Settings, judge: _Judge) -> Iterator[Measure]:
    texts = case.analysis.view(settings).texts
    sizes = word_sizes(texts)
    orders = {"Random": shuffles(np.ones_like(sizes), _DRAWS), "Longest first": [longest_first(sizes)]}
    if judge.lines:
        votes = [judge.lines.votes[case.original([place])].max() for place in range(len(sizes))]
        orders["Oracle"] = shuffles(np.array(votes, dtype=np.intp), _DRAWS)
    for row, draws in orders.items():
        selections = (fill(order, sizes, settings.size) for order in draws)
        yield from _mean(row, [judge.scores(_said(case, {i: texts[i] for i in s})) for s in selections])


def _against_the_others(case: Case, references: Sequence[SummaryText], request: Request) -> Iterator[Measure]:
    """Each reference against the rest, and our first system in its place, at its length."""
    others = ([*references[:n], *references[n + 1 :]] for n in range(len(references)))
    pairs = [(_Judge(rest, request, case), held) for rest, held in zip(others, references, strict=True)]
    yield from _mean("A reference against the others", [judge.scores(held) for judge, held in pairs])
    if isinstance(ours := request.systems[0], Settings) and ours.method != FROM_SCORES:
        scores = [judge.scores(_ours(case, replace(ours, size=_in_words(r.words)))) for judge, r in pairs]
        yield from _mean(f"{ours.method} in its place", scores)


def _ours(case: Case, settings: Settings) -> SummaryText:
    return _said(case, {line.index: line.text for line in case.analysis.view(settings).summary})


def _said(case: Case, lines: dict[int, str]) -> SummaryText:
    """A line that joins several utterances chooses them all, and has its words in the first."""
    groups = ((case.original([place]), text) for place, text in lines.items())
    return SummaryText({i: text if i == group[0] else "" for group, text in groups for i in group})


def _extract(meeting: Meeting, indices: Iterable[int]) -> SummaryText:
    return SummaryText({index: meeting.utterances[index].text for index in indices})


def _mean(row: str, scores: Sequence[dict[str, float]]) -> Iterator[Measure]:
    for column in scores[0]:
        if all(column in score for score in scores):
            yield Measure(row, column, fmean(score[column] for score in scores))


TEXTS_TASK = Task(
    "Summaries",
    measure,
    needs="reference summaries: a corpus meeting's, a sample's, or your own with --reference",
    note="Scores are in percent. On each meeting the shortest system sets the length: a longer file is cut, "
    "in its own order.",
    digits=1,
    references=lambda request: request.references,
)
TASK = replace(
    TEXTS_TASK,
    note=f"{TEXTS_TASK.note} Oracle draws from the pooled references; it and Random average {_DRAWS} draws.",
)
