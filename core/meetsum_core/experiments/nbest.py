"""The n-best paper's experiments. Each is run on every kind of lists that is at hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from statistics import fmean

import numpy as np

from meetsum_core.common.arrays import Floats
from meetsum_core.corpus import catalog
from meetsum_core.errors import MissingDataError
from meetsum_core.evaluation.cases import HUMAN, ONE_BEST, Case, provenance
from meetsum_core.evaluation.counts import PRF, word_sizes
from meetsum_core.evaluation.keywords import TOP, content_stems, keywords_of, precision_at_5, segments
from meetsum_core.evaluation.report import Table
from meetsum_core.evaluation.rouge import Rouge
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.experiments.study import NO_ASR, Study
from meetsum_core.settings import DEPTHS, Settings, Size

_SEGMENT_ROWS = ("Words", "Sentences", "Sentence length", "S.D. of sentence length")
_TABLE_1 = {"Human": (1867, 269, 6.94, 7.91), "1-best": (1861, 202, 9.20, 12.48)}
_KEYWORD_COLUMNS = {"F": 3, "P@5": 3, "Coverage, %": 1, "Oracle F": 3}  # with their digits
_FIGURE_1 = {("1", "Coverage, %"): 65.0, ("Human", "F"): 0.34}
_FIGURE_1 |= {("1", "Oracle F"): 0.583, ("20", "Oracle F"): 0.592}
_LISTED = 6  # the paper's annotators gave a segment 5.92 words
_MMR = Settings(method="mmr", size=Size(0.18))
_ALIKE = 0.01  # of ROUGE-2


class Lists:
    """The meetings that have one kind of n-best lists."""

    def __init__(self, study: Study, kind: str, cases: Sequence[Case]) -> None:
        self.study = study
        self.kind = kind
        self.cases = cases
        deepest = max(case.meeting.asr.depth for case in cases if case.meeting.asr)
        # The paper's steps, as far as the lists go.
        self.depths = sorted({min(depth, max(deepest, 2)) for depth in (*DEPTHS, deepest)})
        # The places of the test meetings, or of all where none is.
        tested = [n for n, case in enumerate(cases) if case.name in catalog.names("icsi", "test")]
        self.tested = tested or list(range(len(cases)))
        self.scope = f"The table is of {len(self.tested)} meetings; the verdicts also take any dev meetings."

    def in_segments(self) -> Iterator[Case]:
        """The meetings with pause-based segments as their units."""
        for case in self.study.each(self.cases):
            yield self.study.case(case.name, replace(case.conditions, pauses=True))

    def table(self, note: str) -> Table:
        table = self.study.table(note, title_end=f" ({self.kind} lists)")
        table.notes += provenance(self.cases[0], on_asr=True)
        if not self.study.conditions.lists:
            table.notes.append(
                "Not run on real lists: the paper's are not public. tools/speak_and_decode.py makes some for "
                "any corpus meeting; name their folder with --lists."
            )
        return table

    def plot(self, table: Table, curves: dict[str, Floats]) -> None:
        """Each curve is depths by meetings."""
        for name, curve in curves.items():
            table.curves.append(f"{name} ({self.kind})")
            for depth, score in zip(self.depths, curve[:, self.tested].mean(axis=1), strict=True):
                table.add(str(depth), table.curves[-1], score, digits=4)


def kinds_of_lists(study: Study) -> list[Lists]:
    """The dev and test meetings with `real` n-best lists, if there is a folder, and `derived` ones."""
    conditions, splits = study.conditions, ("dev", "test")
    listed = [entry.name for entry in catalog.entries() if conditions.list_file(entry.name)]
    names = [name for name in catalog.names("icsi", *splits) if name in listed] or listed
    conditions.fetch(names, study.progress)
    kinds = [Lists(study, "real", [study.case(name, conditions) for name in names])] if names else []
    try:
        if "ASR" not in study.sides(*splits):
            raise MissingDataError(f"{NO_ASR}, or give --lists FOLDER.")
        kinds.append(Lists(study, "derived", study.split(*splits)))
    except MissingDataError:
        if not kinds:
            raise
    return kinds


def table1(lists: Lists) -> Table:
    human = [row for case in lists.study.each(lists.cases) for row in _segment_statistics(case, HUMAN)]
    heard = [row for case in lists.in_segments() for row in _segment_statistics(case, ONE_BEST)]
    table = lists.table(
        f"{len(heard)} topic spans of {len(lists.cases)} meetings in place of 134 segments of 26. "
        "Human sentences are DAs, and the 1-best's are DAs joined where no pause parts them."
    )
    for side, spans in (("Human", human), ("1-best", heard)):
        for row, mean, published in zip(_SEGMENT_ROWS, np.mean(spans, 0), _TABLE_1[side], strict=True):
            table.add(row, f"{side}, {lists.kind}", mean, published)
    error_rate = np.mean([case.analysis.word_error_rate or 0.0 for case in lists.cases])
    table.add("WER, %", f"1-best, {lists.kind}", 100 * float(error_rate), 41.0)
    return table


def _segment_statistics(case: Case, side: Settings) -> Iterator[Sequence[float]]:
    sizes = word_sizes(case.analysis.view(side).texts)
    for segment in segments(case.meeting, case.annotations):
        lengths = sizes[case.seen_from(segment.first) : case.seen_from(segment.last + 1)]
        lengths = lengths[lengths > 0]
        if len(lengths):
            yield lengths.sum(), len(lengths), lengths.mean(), lengths.std()


def figure1(lists: Lists) -> Table:
    cases, depths = lists.cases, lists.depths
    by_meeting = [spans for case in lists.study.each(cases) if (spans := list(_keyword_scores(case, depths)))]
    table = lists.table(
        f"{sum(map(len, by_meeting))} topic spans of {len(cases)} meetings. The paper's keywords are not "
        "public: here they are the stems of a span's title and linked minutes that were said in it. F "
        f"and the oracle take the {_LISTED} most used, as many as the paper's lists hold."
    )
    for row, means in zip([*map(str, depths), "Human"], np.concatenate(by_meeting).mean(axis=0), strict=True):
        for (column, digits), mean in zip(_KEYWORD_COLUMNS.items(), means, strict=True):
            table.add(row, f"{column} ({lists.kind})", mean, _FIGURE_1.get((row, column)), digits)
    table.curves = [f"{column} ({lists.kind})" for column in _KEYWORD_COLUMNS if column != "P@5"]
    f, _, coverage, oracle = np.array([np.mean(spans, axis=0) for spans in by_meeting]).T
    table.judge(f"coverage grows from n = 1 to {depths[-1]}", coverage[-2] - coverage[0], digits=1)
    table.judge("F gains from n = 1 to 6", f[:-1][:6][-1] - f[0], digits=3)
    table.judge(f"the oracle rises from n = 1 to {depths[-1]}", oracle[-2] - oracle[0], digits=3)
    table.judge("human transcripts beat the best n", f[-1] - max(f[:-1], key=np.mean), digits=3)
    return table


def _keyword_scores(case: Case, depths: Sequence[int]) -> Iterator[Floats]:
    """For each span: the depths and then the human text, by columns."""
    spans = segments(case.meeting, case.annotations)
    inputs = [*(replace(ONE_BEST, nbest=depth) for depth in depths), HUMAN]
    found = [keywords_of(case, replace(side, keywords="tfidf", top=TOP), spans) for side in inputs]
    layers = [*case.analysis.document(HUMAN).layers, *case.analysis.document(inputs[-2]).layers]
    for span, keywords in zip(spans, zip(*found, strict=True), strict=True):
        words = (set(" ".join(layer.texts[span.first : span.last + 1]).split()) for layer in layers)
        said, *heard = (set(content_stems([" ".join(distinct)])) for distinct in words)
        if wanted := [stem for stem in span.keywords if stem in said]:
            available = [*(set[str]().union(*heard[:depth]) for depth in depths), said]
            yield np.array([_keyword_row(*pair, wanted) for pair in zip(keywords, available, strict=True)])
    case.release()


def _keyword_row(keywords: Sequence[str], available: set[str], wanted: Sequence[str]) -> list[float]:
    listed = set(wanted[:_LISTED])
    drawn = min(len(listed & available), TOP)  # whichever the oracle draws, all are right
    return [
        PRF.from_sets(set(content_stems(keywords)), listed).f,
        precision_at_5(keywords, set(wanted)),
        100 * len(available.intersection(wanted)) / len(wanted),
        PRF.from_counts(drawn, drawn, len(listed)).f,
    ]


def figure2(lists: Lists) -> Table:
    recognized, mapped, shares = _by_depth(lists, "mmr")
    human = np.array([_rouge_2(case, [_MMR])[0][0] for case in lists.cases])
    table = lists.table(
        f"{lists.scope} The budget counts the chosen hypotheses' words, so the mapped summary is "
        f"{shares[0].mean():.1%} of the human words at n = 1 and {shares[-1].mean():.1%} at the last."
    )
    lists.plot(table, {"ASR words": recognized, "Mapped human words": mapped})
    table.add("Human", table.curves[-1], human[lists.tested].mean(), 0.3613, digits=4)
    for words, curve in (("ASR", recognized), ("mapped", mapped)):
        table.judge(f"{words} words gain, on average over n > 1", curve[1:].mean(axis=0) - curve[0], digits=4)
    table.judge("mapped words beat ASR words", (mapped - recognized).mean(axis=0), digits=4)
    at_best = max(mapped, key=np.mean)
    table.judge("human transcripts beat the best n's mapped words", human - at_best, digits=4)
    return table


def pooled(lists: Lists) -> Table:
    each, together = (_by_depth(lists, method)[1] for method in ("mmr", "mmr-pooled"))
    table = lists.table(f"{lists.scope} The paper gives no figures.")
    lists.plot(table, {"Each hypothesis": each, "Pooled": together})
    claim = f"pooling does alike for n > 1, taken as within {_ALIKE}"
    table.judge(claim, (together - each)[1:].mean(axis=0), -_ALIKE, _ALIKE, digits=4)
    return table


def _by_depth(lists: Lists, method: str) -> Floats:
    """The three of `_rouge_2`, by depths, by meetings."""
    inputs = [replace(_MMR, method=method, transcript="asr", nbest=depth) for depth in lists.depths]
    return np.array([_rouge_2(case, inputs) for case in lists.in_segments()]).T


def _rouge_2(case: Case, inputs: Sequence[Settings]) -> list[tuple[float, float, float]]:
    """For each input: of the words chosen, of those lines' human words, and the latter's share of all."""
    scorer, scores = SummaryScorer(case.meeting, case.annotations), []
    for view in map(case.analysis.view, inputs):
        chosen, text = case.original(view.chosen), " ".join(line.text for line in view.summary)
        own, mapped = (scorer.score_indices(chosen, words).rouge_2 for words in (text, None))
        scores.append((own, mapped, scorer.sizes[chosen].sum() / scorer.sizes.sum()))
    case.release()
    return scores


def choices(lists: Lists) -> Table:
    first, beaten = 100 * np.array([_first_and_beaten(case) for case in lists.in_segments()]).T
    kind, tested = lists.kind, lists.tested
    note = f"The best is by ROUGE-2 among {lists.depths[-1]} hypotheses; the paper had 50."
    table = lists.table(f"{lists.scope} {note} Ties go to the first.")
    table.add("MMR's choice at n = 15 is the first, %", kind, first[tested].mean(), 2.86)
    table.add("A reference's best hypothesis is not the first, %", kind, beaten[tested].mean(), 75.0)
    table.judge("MMR chooses the first under 50% of the time", first, -inf, 50, digits=0)
    table.judge("the best is another than the first over 50% of the time", beaten, 50, digits=0)
    return table


def _first_and_beaten(case: Case) -> tuple[float, float]:
    ranks = case.analysis.view(replace(_MMR, transcript="asr", nbest=15)).chosen.values()
    linked, is_beaten = case.in_summary, []
    for place, hypotheses in enumerate(case.seen.asr.lists if case.seen.asr else ()):
        said = [case.meeting.utterances[index].text for index in case.original([place]) if linked[index]]
        if hypotheses and said:
            rouge = Rouge([" ".join(said)])
            scores = [rouge.rouge_n(rouge.encode([hypothesis.text]), 2).f for hypothesis in hypotheses]
            is_beaten.append(max(scores) > scores[0])
    case.release()
    return fmean(rank == 0 for rank in ranks), fmean(is_beaten)
