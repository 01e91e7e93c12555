"""Each metric against an independent implementation, or a case worked out by hand."""

from itertools import accumulate, combinations

import jiwer
import numpy as np
import pytest
import segeval
from hypothesis import assume, given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from meetsum_core.annotations import Annotations, MinuteSentence, Passage, Reference
from meetsum_core.evaluation.baselines import fill, shuffles
from meetsum_core.evaluation.keywords import (
    TopicSpan,
    chapterings,
    content_stems,
    keyword_f,
    overused,
    precision_at_5,
    segments,
)
from meetsum_core.evaluation.minutes import precision_at_3
from meetsum_core.evaluation.questions import share_in_spans
from meetsum_core.evaluation.rouge import Rouge, rouge_n
from meetsum_core.evaluation.segmentation import pk, window_diff
from meetsum_core.evaluation.significance import bootstrap_interval, paired_p
from meetsum_core.evaluation.summary_scores import LineScorer, SummaryScorer
from meetsum_core.meeting import Meeting, Utterance
from meetsum_core.results import Keyword, Topic
from meetsum_core.settings import Size
from meetsum_core.text.alignment import word_error_rate

WORDS = ["pump", "Pump", "field", "crew", "dry", "42", "gate"]
texts = st.lists(st.sampled_from([*WORDS, "well-known", "dry,", "(gate)", "..."]), max_size=40).map(" ".join)
plain_texts = st.lists(st.sampled_from(WORDS[2:]), min_size=1, max_size=15).map(" ".join)


def meeting_of(*said):
    return Meeting("m", tuple(Utterance(str(number), text) for number, text in enumerate(said)))


def linking(*references):
    return Annotations("test", tuple(Reference("", (MinuteSentence("abstract", "", r),)) for r in references))


def rouge_l(summary, references):
    rouge = Rouge(references)
    return rouge.rouge_l(rouge.encode([summary]))


@given(texts, texts)
def test_rouge_equals_rouge_score(summary, reference):
    expected = RougeScorer(["rouge1", "rouge2", "rouge3", "rougeL"]).score(reference, summary)
    for n in (1, 2, 3):
        assert rouge_n(summary, [reference], n) == pytest.approx(tuple(expected[f"rouge{n}"]))
    assert rouge_l(summary, [reference]) == pytest.approx(tuple(expected["rougeL"]))


def test_rouge_pools_clipped_matches_over_references():
    # 2 + 1 matches, of 3 + 3 words offered and 4 + 1 wanted
    assert rouge_n("a a b", ["a b c d", "a"], 1) == pytest.approx((3 / 6, 3 / 5, 6 / 11))


@given(st.lists(texts, min_size=1, max_size=6), texts, st.randoms())
def test_lines_equal_the_joined_text(said, reference, random):
    chosen = random.sample(range(len(said)), random.randint(0, len(said)))
    rouge = Rouge([reference])
    joined = rouge.encode([" ".join(said[index] for index in sorted(chosen))])
    assert rouge.encode(said[index] for index in sorted(chosen)).tolist() == joined.tolist()


def test_rouge_reads_any_script():
    summary, references = "Смету утвердили сегодня", ["Смету утвердили вчера"]
    scores = rouge_n(summary, references, 1), rouge_n(summary, references, 2), rouge_l(summary, references)
    assert [score.f for score in scores] == pytest.approx([2 / 3, 1 / 2, 2 / 3])
    assert rouge_n("会议推迟到周五", ["会议推迟到周五"], 1).f == 1


def test_rouge_l_takes_long_text():
    words = [f"w{number}" for number in range(1, 3001)]
    assert rouge_l(" ".join(words[:1500]), [" ".join(words)]) == pytest.approx((1, 1 / 2, 2 / 3))


@pytest.mark.parametrize("summary", ["...", ""])
def test_a_summary_without_words_scores_zero(summary):
    references = ["The bakery reopens on Tuesday."]
    for score in (
        rouge_n(summary, references, 1),
        rouge_n(summary, references, 2),
        rouge_l(summary, references),
    ):
        assert score == (0, 0, 0)


@given(st.lists(st.tuples(plain_texts, plain_texts), min_size=1, max_size=5))
def test_word_error_rate_equals_jiwer(pairs):
    human, recognized = map(list, zip(*pairs, strict=True))
    assert word_error_rate(pairs) == pytest.approx(jiwer.wer(human, recognized))


@given(st.lists(st.integers(1, 9), min_size=6, max_size=30), st.data())
def test_pk_and_window_diff_equal_segeval(sizes, data):
    firsts = st.sets(st.integers(1, len(sizes) - 1), max_size=4)
    reference, found = data.draw(firsts), data.draw(firsts)
    edges = [0, *accumulate(sizes)]
    masses = [np.diff([edges[at] for at in (0, *sorted(f), len(sizes))]).tolist() for f in (found, reference)]
    for ours, theirs in ((pk, segeval.pk), (window_diff, segeval.window_diff)):
        assert ours(reference, found, np.array(sizes)) == pytest.approx(float(theirs(*masses)))


@given(st.lists(st.integers(0, 3), min_size=1, max_size=7), st.data())
def test_pyramid_is_the_share_of_the_best_summary_of_that_length(votes, data):
    chosen = sorted(data.draw(st.sets(st.integers(0, len(votes) - 1), min_size=1)))
    best = max(map(sum, combinations(votes, len(chosen))))
    assume(best)
    references = [[index for index, count in enumerate(votes) if count > n] for n in range(3)]
    scorer = LineScorer(meeting_of(*["three words long"] * len(votes)), references)
    assert scorer.pyramid(chosen) == pytest.approx(sum(votes[index] for index in chosen) / best)


def test_summary_scores_of_a_small_meeting():
    meeting = meeting_of("one two three four", "Uh-huh.", "five six", "seven")
    scores = SummaryScorer(meeting, linking((0, 2), (2,))).score_indices([1, 2])
    assert scores.da_f == pytest.approx(1 / 2)
    assert scores.pyramid == pytest.approx(4 / 6)  # four words could have weighed 2 + 2 + 1 + 1
    assert scores.rouge_1 == pytest.approx(2 * 4 / (8 + 8))


def test_a_budget_is_filled_in_order_and_the_last_may_overshoot():
    sizes, order = np.array([5, 0, 3, 2]), np.array([2, 1, 0, 3])
    assert fill(order, sizes, Size(0.3)) == [2]
    assert fill(order, sizes, Size(4, "words")) == [2, 0]
    assert fill(order, sizes, Size(3, "lines")) == [2, 0, 3]


def test_a_segment_has_its_title_and_the_minutes_linked_inside_it():
    minutes = MinuteSentence("abstract", "The pumps failed.", (0,)), MinuteSentence("abstract", "Hire.", (1,))
    topics = (Passage("On irrigation", ((0, 0), (1, 1))),)
    annotations = Annotations("test", (Reference("", minutes),), topics)
    found = segments(meeting_of("word " * 150, "word " * 149), annotations)
    assert found == [TopicSpan("On irrigation", 0, 0, frozenset({"irrig", "pump", "fail"}))]


def test_overlapping_segments_each_become_exactly_one_chapter():
    spans = [TopicSpan("", first, last, frozenset()) for first, last in ((2, 5), (4, 9), (6, 7))]
    sets = [([c.first for c in chapters], group) for chapters, group in chapterings(spans, 10)]
    assert sets == [([0, 2, 6, 8], [spans[0], spans[2]]), ([0, 4], [spans[1]])]


def test_keyword_precision_counts_the_first_five_distinct_content_stems():
    reference = set(content_stems(["pump field gate"]))
    assert precision_at_5(["the spare pumps", "pump", "lower field", "crew", "gate"], reference) == 2 / 5
    assert precision_at_5(["pump"], reference) == 1 / 5


def test_keyword_f_averages_over_annotators():
    assert keyword_f(["pumps", "crew"], [["spare pump", "crew"], ["gate"]]) == pytest.approx(
        (1 / 2, 1 / 3, 0.4)
    )


def test_a_keyword_in_most_topics_is_overused():
    topics = [
        Topic("", 0, 0, None, None, (Keyword(text, 1, ()),)) for text in ("pump", "Pump", "pump", "gate")
    ]
    assert overused(topics) == ["pump"]
    assert overused(topics[:3]) == []


def test_minutes_precision_skips_neighbours_and_divides_by_three():
    assert precision_at_3([100, 110, 200, 300, 400], linked=[115, 400]) == 1 / 3
    assert precision_at_3([100], linked=[100]) == 1 / 3


def test_an_answer_counts_over_200_words_or_its_length():
    sizes = np.array([50, 50, 300])
    assert share_in_spans([0], [(0, 1)], sizes) == 50 / 200
    assert share_in_spans([0, 1, 2], [(0, 1)], sizes) == 100 / 400


def test_the_paired_test_on_students_sleep_data():
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    assert paired_p(first, second) == pytest.approx(0.002833, abs=1e-6)
    assert paired_p(first, first) == 1
    assert paired_p([1], [2]) is None


def test_the_bootstrap_interval_is_near_the_normal_one():
    values = np.random.default_rng(1).normal(size=200)
    margin = 1.96 * values.std() / len(values) ** 0.5
    expected = values.mean() - margin, values.mean() + margin
    assert bootstrap_interval(values.tolist(), [1] * 200) == pytest.approx(expected, abs=0.01)


def test_the_oracle_draws_an_utterance_once_and_as_early_as_its_votes_say():
    orders = [order.tolist() for order in shuffles(np.array([1, 0, 3]), 2000)]
    assert {tuple(order) for order in orders} == {(0, 2), (2, 0)}
    assert orders.count([2, 0]) / len(orders) == pytest.approx(0.75, abs=0.03)
