import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.settings import Curation, Settings, Size
from meetsum_core.sources import open_source
from minutes.spoken import meeting_of


@pytest.fixture(scope="module")
def orchard():
    return open_source("orchard-planning")


@pytest.fixture(scope="module")
def analysis(orchard):
    return Analysis(orchard.meeting)


def answer(analysis, question):
    """Best first, with no limit on the size."""
    view = analysis.view(Settings(about=question, size=Size(1.0)))
    return [view.line(index) for index in view.chosen]


@pytest.mark.parametrize(
    "question",
    [
        "volcanoes",
        "What was decided about volcanoes?",
        "What did Priya say about volcanoes?",
        "the price of submarines",
        "What was said about the presentation?",
        "bananas",
        "the",
        "???",
    ],
)
def test_nothing_was_said(analysis, question):
    assert answer(analysis, question) == []


@pytest.mark.parametrize(
    ("question", "topic"), [("What about the compressors?", 2), ("parking", 4), ("the bunk house", 1)]
)
def test_the_answer_is_informative_and_within_its_topic(orchard, analysis, question, topic):
    ((first, last),) = orchard.annotations.topics[topic].spans
    lines = answer(analysis, question)
    assert len(lines) >= 3
    assert all(first <= line.index <= last and len(line.text.split()) >= 4 for line in lines)


def test_what_was_decided_comes_first(analysis):
    assert "we repair the seal" in answer(analysis, "What was decided about the compressor?")[0].text


def test_a_question_without_a_subject(analysis):
    decisions = analysis.view(Settings(top=30)).minutes.decisions
    quoted = {line.index for item in decisions for line in item.quote}
    assert {line.index for line in answer(analysis, "What was decided?")} == quoted
    assert {line.speaker for line in answer(analysis, "What did Cole say?")} == {"Cole"}


def test_a_name_can_be_the_subject():
    office = Analysis(meeting_of("Bill: The roof is leaking again.\nAda: The bill for the tiles is unpaid."))
    assert [line.speaker for line in answer(office, "what about the bill")] == ["Ada"]
    assert [line.speaker for line in answer(office, "what did Bill say")] == ["Bill"]


GERMAN = """
    Jan: Die Wasserpumpe ist seit gestern kaputt und wir haben kein Wasser.
    Eva: Wir müssen über die Rechnungen sprechen, das wurde schon gesagt.
    Jan: Ich bestelle morgen eine neue Pumpe für das Feld.
"""
CHINESE = "李: 我们今天讨论明年的预算。\n王: 新办公室在五月开放。\n李: 火车票太贵了，山上很冷。"


@pytest.mark.parametrize(
    ("script", "question", "indices"),
    [
        (GERMAN, "Was wurde über die Pumpe gesagt?", {0, 2}),
        (GERMAN, "Rechnung", {1}),
        (GERMAN, "Was wurde über Vulkane gesagt?", set()),
        (CHINESE, "关于预算说了什么", {0}),
        (CHINESE, "火山", set()),
    ],
)
def test_other_languages(script, question, indices):
    assert {line.index for line in answer(Analysis(meeting_of(script)), question)} == indices


WORDS = st.sampled_from("what did Ada say about the pump pumps decided when B ? 预 算 é 's 7".split())
SENTENCES = st.lists(WORDS, min_size=1, max_size=7).map(" ".join)


@given(st.lists(SENTENCES, min_size=1, max_size=4), SENTENCES)
def test_any_question_of_any_meeting_gets_probabilities(said, question):
    lines = answer(Analysis(meeting_of("\n".join(f"Ada: {text}" for text in said))), question)
    assert all(0 <= line.score <= 1 for line in lines)


CLINIC = """
    Ana: The IT budget is frozen until the audit.
    Ben: It rains a lot, and it is cold in the waiting room.
    Ana: We decided to open the flu clinic on Saturdays.
    Ben: Right, nothing else from me.
    Chloe: I'll send the rota to the nurses by Monday.
"""


@pytest.mark.parametrize(
    ("question", "index"), [("IT", 0), ("What about IT?", 0), ("Saturday", 2), ("the next steps", 4)]
)
def test_short_subjects_mean_what_they_say(question, index):
    assert [line.index for line in answer(Analysis(meeting_of(CLINIC)), question)] == [index]


@pytest.mark.parametrize("question", ["Christmas party plans for staff", "the school bus driver shortage"])
def test_words_of_a_subject_that_are_scattered_over_the_meeting_are_no_answer(analysis, question):
    assert answer(analysis, question) == []


def test_a_speaker_can_be_asked_for_by_a_new_name():
    analysis = Analysis(meeting_of(CLINIC.replace("Chloe", "SPEAKER_02")))
    asked = Settings(about="What did Zora say?")
    assert analysis.view(asked).summary == ()
    renamed = analysis.view(asked, Curation(names={"SPEAKER_02": "Zora Quist"}))
    assert [line.index for line in renamed.summary] == [4]


def test_the_side_of_a_subject_that_is_asked_for_need_not_be_named(analysis):
    assert "compressor" in answer(analysis, "the merits and drawbacks of the compressor")[0].text.lower()


@pytest.mark.parametrize(("question", "slip"), [("{}", "compresor"), ("the {} repair", "comperssor")])
def test_a_typing_slip_is_forgiven(analysis, question, slip):
    lines = answer(analysis, question.format(slip))
    assert lines == answer(analysis, question.format("compressor"))
    assert any("compressor" in line.text.lower() for line in lines[:3])


def test_a_short_answer_comes_from_the_discussion_and_not_from_the_agenda():
    weather = ["Ben: The rain kept everyone indoors for most of the week."] * 40
    discussion = [
        "Ana: Now the boiler, which has broken down twice this month.",
        "Ben: The plumber found a cracked valve and a leaking pipe.",
        "Ana: A new boiler would heat the building for less money.",
        "Ben: Then let us replace the boiler before the winter comes.",
    ]
    agenda = "Ana: Later on we have the boiler and the summer fair."
    analysis = Analysis(meeting_of("\n".join([agenda, *weather, *discussion, *weather])))
    view = analysis.view(Settings(about="What was said about the boiler?", size=Size(4, "lines")))
    assert [line.text for line in view.summary] == [line.partition(": ")[2] for line in discussion]
