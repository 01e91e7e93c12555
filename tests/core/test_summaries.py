"""The rankers and selection, through Analysis."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.errors import InputError
from meetsum_core.meeting import Hypothesis, Meeting, Recognition, Utterance
from meetsum_core.settings import LEVELS, METHODS, Curation, Settings, Size
from meetsum_core.sources import open_source
from meetsum_core.text.words import count_words


def meeting_of(*lines):
    said = (line.partition(": ") for line in lines)
    return Meeting("invented", tuple(Utterance(f"u{n}", text, who) for n, (who, _, text) in enumerate(said)))


def recognized(*lists):
    hypotheses = [tuple(h if isinstance(h, Hypothesis) else Hypothesis(h) for h in one) for one in lists]
    utterances = tuple(Utterance(f"u{n}", one[0].text) for n, one in enumerate(hypotheses))
    return Meeting(
        "heard", utterances, Recognition(hypotheses, max(map(len, lists)), "test"), has_human=False
    )


@pytest.fixture(scope="module")
def orchard():
    return Analysis(open_source("orchard-planning").meeting)


@pytest.mark.parametrize("method", METHODS)
def test_a_summary_stops_at_the_first_line_that_fills_its_budget(orchard, method):
    view = orchard.view(Settings(method=method, size=Size(300, "words")))
    sizes = [count_words(view.line(index).text) for index in view.chosen]
    assert sum(sizes[:-1]) < 300 <= sum(sizes) == view.summary_words
    assert [line.index for line in view.summary] == sorted(view.chosen)


@pytest.mark.parametrize("method", METHODS)
def test_a_larger_ratio_only_adds_lines(orchard, method):
    small, large = (set(orchard.view(Settings(method, size=Size(r))).chosen) for r in (0.1, 0.7))
    assert small < large


@pytest.mark.parametrize("method", ["best", "maxent"])
def test_turning_off_any_level_changes_the_summary(orchard, method):
    norms = [LEVELS, *combinations(LEVELS, 2)]
    all_on, *one_off = (set(orchard.view(Settings(method, norm)).chosen) for norm in norms)
    assert all_on not in one_off


@pytest.mark.parametrize("method", METHODS)
def test_depth_changes_the_summary_of_the_asr_side_only(orchard, method):
    def chosen(side, depth):
        return set(orchard.view(Settings(method, nbest=depth, transcript=side)).chosen)

    assert chosen("asr", 1) != chosen("asr", 5)
    assert chosen("human", 1) == chosen("human", 5)


def test_best_serves_the_end_of_a_meeting_and_quotes_no_fragment(orchard):
    view = orchard.view()
    thirds = Counter(3 * line.index // len(view.texts) for line in view.summary)
    assert min(thirds.values()) >= len(view.summary) / 5
    assert min(count_words(line.text) for line in view.summary) >= 5


def test_best_leaves_out_a_line_that_rewords_another():
    meeting = meeting_of(
        "Odile: The harbor permit expires in June.",
        "Bram: So the harbor permit expires in June, then.",
        "Ilse: Renewal needs a fresh depth survey.",
        "Tomo: The survey boat is booked for May.",
    )
    chosen = set(Analysis(meeting).view(Settings(size=Size(3, "lines"))).chosen)
    assert chosen in ({0, 2, 3}, {1, 2, 3})


def test_the_paper_features_by_hand():
    meeting = meeting_of(
        "A: kiln glaze",
        "B: Mm-hmm.",
        "A: kiln glaze copper slip",
        "B: pottery wheel clay dust apron shelf bucket sponge",
        "A: kiln",
    )
    view = Analysis(meeting).view(Settings("maxent"))
    first, backchannel, second, _, last = (view.explain(index).features for index in range(5))
    assert backchannel == {}
    # The backchannel is filtered out, so the first two lines of A are one turn.
    assert first["words"] == {"mt": 2 / 8, "spkr": 2 / 4, "turn": 2 / 4}
    assert second["words before"] == pytest.approx({"mt": 2 / 15, "spkr": 2 / 7, "turn": 2 / 6})
    assert last["DAs after"] == {"mt": 0, "spkr": 0, "turn": 0}
    assert last["words"]["turn"] == 1


def test_expected_counts_decay_with_rank_and_follow_confidence():
    meeting = recognized(["kiln hot", "kin hot", "kiln pot"], [Hypothesis("glaze slip", None, (0.5, 1.0))])
    document = Analysis(meeting).document(Settings(nbest=3))
    counts = {document.words[word]: value for _, word, value in zip(*document.word_counts, strict=True)}
    expected = {"kiln": 4 / 6, "kin": 2 / 6, "hot": 5 / 6, "pot": 1 / 6, "glaze": 0.5, "slip": 1}
    assert counts == pytest.approx(expected)


NONSENSE = st.lists(st.sampled_from([f"zq{letter}x" for letter in "bcdfghjk"]), min_size=1, max_size=6)


@given(st.lists(st.lists(NONSENSE.map(" ".join), min_size=1, max_size=3), min_size=2, max_size=10))
def test_each_mmr_pick_has_the_highest_score_of_the_papers_formula(lists):
    def cosine(a, b):  # no word is known, so all have one IDF, which cancels
        lengths = sqrt(sum(n * n for n in a.values()) * sum(n * n for n in b.values()))
        return sum(a[word] * b[word] for word in a) / lengths if lengths else 0

    def score(text):
        vector = Counter(text.split())
        return 0.7 * cosine(vector, whole) - 0.3 * cosine(vector, summary)

    analysis = Analysis(recognized(*lists))
    order = list(analysis.ranking(Settings("mmr", nbest=3, relevance_weight=0.7)).order)
    whole, summary = Counter(" ".join(one[0] for one in lists).split()), Counter()
    assert sorted(index for index, _ in order) == list(range(len(lists)))
    picks = order[: (len(lists) + 1) // 2]
    relevance = [max(map(score, lists[index])) for index, _ in order]
    assert min(relevance[: len(picks)]) >= max(relevance[len(picks) :]) - 1e-9
    for place, (index, rank) in enumerate(picks):
        rivals = [text for other, _ in picks[place:] for text in lists[other]]
        assert score(lists[index][rank]) == pytest.approx(max(map(score, rivals)))
        summary.update(lists[index][rank].split())


def test_a_word_of_no_training_meeting_has_the_idf_of_one_seen_once():
    analysis = Analysis(meeting_of("A: the zqbx"))
    common, unknown = analysis.lexicon.idf(analysis.document(), "meetings")
    meetings = len(analysis.models.fitted_on("words"))
    assert (common, unknown) == pytest.approx((log((meetings + 1) / meetings), log(meetings + 1)))


WORDS = st.sampled_from(
    ["yeah", "the", "pump", "Pump.", "we'll", "decided", "—", "東京", "смета", "42", "[/", ""]
)
TIMES = st.none() | st.floats(0, 1e5)
UTTERANCES = st.builds(
    Utterance,
    st.just(""),
    st.lists(WORDS, max_size=9).map(" ".join),
    st.sampled_from([None, "A", "B"]),
    TIMES,
    TIMES,
)


@given(st.lists(UTTERANCES, min_size=1, max_size=12), st.sampled_from(METHODS))
def test_any_meeting_gives_a_whole_view(utterances, method):
    meeting = Meeting("odd", tuple(replace(u, id=str(n)) for n, u in enumerate(utterances)))
    view = Analysis(meeting).view(Settings(method, top=5))
    assert bool(view.summary) == bool(view.total_words)
    assert all(line.text == utterances[line.index].text and 0 <= line.score <= 1.001 for line in view.summary)
    assert (view.topics[0].first, view.topics[-1].last) == (0, len(utterances) - 1)
    assert len(view.minutes.actions) <= view.settings.top
    for index in range(len(utterances)):
        explanation = view.explain(index)
        assert explanation.verdict.startswith("In") == (index in view.chosen)
        assert np.isfinite([reason.push for reason in explanation.reasons]).all()


def test_a_pin_and_a_drop_change_no_other_line(orchard):
    before = set(orchard.view().chosen)
    dropped, pinned = min(before), min(set(range(20)) - before)
    after = orchard.view(curation=Curation(frozenset({pinned}), frozenset({dropped}))).chosen
    assert set(after) == before - {dropped} | {pinned}


def test_speakers_given_one_name_share_their_talk(orchard):
    talk = {share.speaker: share.talk for share in orchard.view().speakers}
    merged = {
        share.speaker: share.talk
        for share in orchard.view(curation=Curation(names={"Cole": "Ines"})).speakers
    }
    assert "Cole" not in merged
    assert merged["Ines"] == pytest.approx(talk["Ines"] + talk["Cole"])


def test_asking_for_asr_that_is_not_there_says_what_to_do():
    with pytest.raises(InputError, match="--asr FILE"):
        Analysis(meeting_of("A: kiln")).view(Settings(transcript="asr"))
