import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.evaluation.keywords import overused
from meetsum_core.meeting import Chapter, Hypothesis, Recognition
from meetsum_core.settings import KEYWORD_METHODS, Settings
from meetsum_core.sources import open_source
from topics.invented import keywords_of, meeting_of

KILN = meeting_of(
    "Ilse: Um, so the glaze kiln is cracked again, Tomo.",
    "Tomo: Yeah, Ilse, I think the glaze kiln needs a new thermostat.",
    "Ilse: The thermostat is on order. Thanks, Tomo.",
    "Tomo: Okay, and the glaze kiln can't fire without that thing.",
)


@pytest.fixture(scope="module")
def orchard():
    return Analysis(open_source("orchard-planning").meeting)


def with_lists(meeting, lists):
    recognition = Recognition(lists, max(map(len, lists)), "invented")
    return replace(meeting, asr=recognition, has_human=False)


def test_a_phrase_is_kept_whole_and_knows_where_it_was_said():
    (topic,) = Analysis(KILN).topics()
    mentions = {keyword.text: keyword.mentions for keyword in topic.keywords[:3]}
    assert (mentions["glaze kiln"], mentions["thermostat"]) == ((0, 1, 3), (1, 2))


def test_no_filler_name_or_half_of_a_phrase():
    found = {text.lower() for text in keywords_of(KILN, top=50)}
    assert found.isdisjoint(
        {"um", "yeah", "okay", "thing", "think", "thanks", "ilse", "tomo", "glaze", "kiln"}
    )


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("The Wi-Fi is down. We fix the Wi-Fi.", "Wi-Fi"),
        ("The letter of credit is lost. Copy the letter of credit.", "letter of credit"),
        ("Our cycle time is long. We cut the cycle time.", "cycle time"),
        ("We moved to node.js. It is in node.js.", "node.js"),
        ("The hose—the hose—is split.", "hose"),
    ],
)
def test_a_keyword_is_spelled_as_it_was_said(said, wanted):
    assert wanted in keywords_of(meeting_of(said))


def test_a_phrase_does_not_cross_punctuation_or_utterances():
    assert sorted(
        keywords_of(meeting_of("It is the kiln, glaze", "clay. It is the kiln, glaze", "clay."))
    ) == [
        "clay",
        "glaze",
        "kiln",
    ]


def test_people_who_are_addressed_are_not_keywords_without_speaker_labels():
    meeting = meeting_of(
        "Thank you, Mr. Okonkwo.", "Mr. Okonkwo asked about the culvert.", "And Sarah saw it."
    )
    assert keywords_of(meeting)[0] == "culvert"
    assert not {"Okonkwo", "Sarah"} & set(" ".join(keywords_of(meeting, top=20)).split())


def test_words_of_one_root_and_meaning_are_one_keyword():
    found = keywords_of(meeting_of("The transcript is here.", "So is the transcription.", "And the transit."))
    assert sorted(text[:9] for text in found) == ["transcrip", "transit"]


def test_a_speakers_name_can_still_be_a_common_noun():
    assert "bill" in keywords_of(meeting_of("Bill: The bill is wrong.", "Ilse: Ask Bill about the bill."))


@pytest.mark.parametrize("method", KEYWORD_METHODS)
class TestEitherMethod:
    def test_only_stop_words_give_no_keywords(self, method):
        (topic,) = Analysis(meeting_of("Odile: And so it is.", "Bram: It is, it is.")).topics(
            Settings(keywords=method)
        )
        assert (topic.keywords, topic.title) == ((), "Topic 1")

    def test_inflections_are_one_keyword(self, method):
        meeting = meeting_of(
            "The invoice is late.", "Invoices are often late.", "Send the invoices to the auditor."
        )
        assert len([text for text in keywords_of(meeting, keywords=method) if "invoice" in text.lower()]) == 1

    def test_a_stop_word_goes_in_every_inflection(self, method):
        assert "thermostat" in keywords_of(KILN, keywords=method)
        assert "thermostat" not in " ".join(keywords_of(KILN, ["Thermostats"], keywords=method, top=50))

    def test_a_stop_phrase_leaves_its_words_elsewhere(self, method):
        meeting = meeting_of("The glaze kiln is hot.", "The glaze kiln is off.", "The glaze is blue.")
        found = keywords_of(meeting, ["glaze kiln"], keywords=method)
        assert "glaze" in found
        assert "kiln" not in " ".join(found)

    def test_alternatives_that_agree_on_a_word_raise_it(self, method):
        texts = ("the bump", "the bump", "the ferry", "the ferry")
        lists = [
            tuple(map(Hypothesis, [text, *["the ferry" if "ferry" in text else "the"] * 4])) for text in texts
        ]
        meeting = with_lists(meeting_of(*texts), lists)

        def ratio(depth):
            (topic,) = Analysis(meeting).view(Settings(keywords=method, nbest=depth)).topics
            scores = {keyword.text: keyword.score for keyword in topic.keywords}
            return scores["ferry"] / scores["bump"]

        assert ratio(5) > ratio(1)

    def test_asking_for_more_only_adds(self, method, orchard):
        few, many = (orchard.topics(Settings(keywords=method, top=top)) for top in (2, 12))
        assert [(t.title, t.keywords) for t in few] == [(t.title, t.keywords[:2]) for t in many]
        for topic in many:
            scores = [keyword.score for keyword in topic.keywords]
            assert scores == sorted(scores, reverse=True)

    @given(
        st.lists(
            st.text(st.sampled_from("ab ef the kiln, A.-'é東の—1\u0301İ"), max_size=40) | st.text(),
            min_size=1,
        )
    )
    def test_any_text_gives_keywords_that_are_not_blank(self, method, lines):
        assert all(text.strip() for text in keywords_of(meeting_of(*lines), ["", "ab ef"], keywords=method))


def test_a_doubtful_word_ranks_below_a_sure_one():
    texts = ["the ferry and the barge"] * 3
    for scores, wanted in (((1, 0.1, 1, 1, 1), "barge"), ((1, 1, 1, 1, 0.1), "ferry")):
        lists = [(Hypothesis(text, word_scores=scores),) for text in texts]
        assert keywords_of(with_lists(meeting_of(*texts), lists))[0] == wanted


def test_tfidf_is_the_count_times_the_idf():
    once, thrice = (
        Analysis(meeting_of("the zeolite " * times)).topics(Settings(keywords="tfidf"))[0].keywords[0].score
        for times in (1, 3)
    )
    assert thrice == pytest.approx(3 * once)
    assert once == pytest.approx(log(36))  # a word that none of the 35 training meetings holds


def test_the_samples_keywords_are_quotes_and_a_good_share_are_phrases(orchard):
    texts, found = orchard.view().texts, [(t, k) for t in orchard.topics() for k in t.keywords]
    for topic, keyword in found:
        assert all(topic.first <= index <= topic.last for index in keyword.mentions)
        assert any(keyword.text in texts[index] for index in keyword.mentions)
    assert 0.15 < sum(" " in keyword.text for _, keyword in found) / len(found) < 0.6


def test_a_word_said_everywhere_names_at_most_half_the_topics():
    subjects = ("kiln", "ferry", "harbor", "granite", "canvas", "timber")
    meeting = meeting_of(*(f"The budget, the budget and the {subject}." for subject in subjects))
    topics = Analysis(meeting, chapters=[Chapter(n) for n in range(6)]).topics()
    assert 1 <= Counter(k.text for t in topics for k in t.keywords)["budget"] <= 3
    assert not overused(topics)
    assert len({topic.title for topic in topics}) == 6


def test_a_given_title_wins():
    topics = Analysis(KILN, chapters=[Chapter(0, "Repairs"), Chapter(3)]).topics()
    assert topics[0].title == "Repairs"
    assert "kiln" in topics[1].title.lower()


def test_ties_fall_the_same_way_under_any_hash_seed():
    script = (
        "from topics.invented import *; print(keywords_of(meeting_of('Ilse: Copper arrived.', "
        "'Tomo: Timber vanished.', 'Bram: Granite cracked.', 'Odile: Canvas faded.')))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=environment | {"PYTHONHASHSEED": seed})
        for seed in "012"
    }
    assert len(outputs) == 1
    assert b"Copper" in outputs.pop()
