"""The library as it is met in a notebook."""

import pickle
import sys
from pkgutil import resolve_name

import pytest

import meetsum_core
from meetsum_core import Analysis, InputError, Settings, Size, open_source


@pytest.fixture(scope="module")
def source():
    return open_source("orchard-planning")


def test_every_public_name_imports_from_the_top():
    assert all(getattr(meetsum_core, name).__name__ == name for name in dir(meetsum_core))


@pytest.mark.parametrize(
    "name",
    [
        "analysis:Analysis",
        "settings:Settings",
        "settings:Size",
        "sources:open_source",
        "meeting:Meeting",
        "meeting:Utterance",
        "evaluation.summary_scores:SummaryScorer",
        "errors:InputError",
    ],
)
def test_the_first_releases_names_stay_where_they_were(name):
    assert resolve_name(f"meetsum_core.{name}") is getattr(meetsum_core, name.partition(":")[2])


def test_values_fit_a_cell(source):
    view = Analysis(source.meeting).view()
    values = source, source.annotations, view, view.minutes, view.topics[0], view.analysis.ranking()
    assert all(len(repr(value)) < 900 for value in values), [len(repr(value)) for value in values]
    assert "510 items" in repr(source)


def test_values_pickle(source):
    view = Analysis(source.meeting, stop_words=["apple"]).view(Settings(transcript="asr"))
    results = view.summary, view.topics, view.minutes
    own_source, own_view, own_results = pickle.loads(pickle.dumps((source, view, results)))
    assert (own_source.meeting, own_source.annotations) == (source.meeting, source.annotations)
    assert (own_view.summary, own_view.topics, own_view.minutes) == own_results == results


def test_a_corpus_meeting_pickles_with_its_lists(tmp_path):
    for suffix, said in (("da", "The ferry leaves ."), ("da-asr", "the fairy leaves")):
        (tmp_path / f"m.{suffix}").write_text(f"d1\t1\t2\tA\tPhD\ts\t-1\t0\t{said}\n")
    copy = pickle.loads(pickle.dumps(open_source(tmp_path / "m.da")))
    assert (copy.meeting.asr.lists[0][0].text, copy.annotations) == ("the fairy leaves", None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("method", "bset"), ("method", len), ("method", "absent:rank"), ("method", "scores")),
        *(("norm", "mt"), ("norm", None), ("norm", [["mt"]]), ("nbest", "3"), ("nbest", 2.5), ("top", True)),
        *(("size", 0.2), ("about", 3), ("transcript", None), ("keywords", 5), ("scores", [1.0])),
    ],
)
def test_wrong_settings_fail_at_once_and_name_the_field(name, value):
    with pytest.raises(InputError, match=f"^{name} "):
        Settings(**{name: value})


@pytest.mark.parametrize("given", [("16%",), (10, "line"), (float("nan"),), (float("inf"), "words")])
def test_a_wrong_size_fails_at_once(given):
    with pytest.raises(InputError, match="must be"):
        Size(*given)


def test_the_likely_mix_ups_say_what_was_meant(source):
    with pytest.raises(InputError, match=r"\.meeting"):
        Analysis(source)
    with pytest.raises(InputError, match=r"Settings\(method="):
        Analysis(source.meeting).view("mmr")


def test_a_ranker_that_is_defined_anew_is_asked_anew(source, monkeypatch):
    analysis, count = Analysis(source.meeting), len(source.meeting.utterances)
    for scores, index in ((range(count), count - 1), (range(count, 0, -1), 0)):
        monkeypatch.setattr(sys.modules["__main__"], "rank", lambda *_, s=scores: s, raising=False)
        [line] = analysis.view(Settings(method="__main__:rank", size=Size(1, "lines"))).summary
        assert line.index == index


def test_recognizer_output_can_be_named_by_a_string(tmp_path):
    (tmp_path / "said.txt").write_text("Ilse: The kiln door is cracked again.\n")
    (tmp_path / "heard.txt").write_text("the kiln door is tracked again\n")
    meeting = open_source(str(tmp_path / "said.txt"), asr=str(tmp_path / "heard.txt")).meeting
    assert meeting.asr.lists[0][0].text == "the kiln door is tracked again"
