import json
from pathlib import Path

import pytest

from meetsum_core.corpus import catalog, samples
from meetsum_core.evaluation.cases import Case, Conditions
from meetsum_core.models import SHIPPED
from meetsum_core.sources import open_source
from meetsum_core.training import held_out

SAMPLE = samples.MAIN
METRICS = ("ROUGE-1", "ROUGE-2", "ROUGE-L", "DA-F", "Pyramid")


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def row(found, name, table="summary"):
    return {column: value for (t, r, column), value in found.cells.items() if (t, r) == (table, name)}


def test_a_sample_is_scored_on_every_task_offline(report, no_corpora):
    found = report("evaluate", SAMPLE)
    assert {name for name, _, _ in found.cells} == {"summary", "topics", "keywords", "minutes", "questions"}
    random, ours, oracle = (row(found, name)["DA-F"] for name in ("Random", "best", "Oracle"))
    assert random < ours < oracle
    assert open_source(SAMPLE).annotations.labelled_by in found.notes


def test_our_own_output_scores_the_same_from_a_file(command, report):
    printed = command("summarize", SAMPLE, "--method", "mmr", "--format", "json").out
    lines = json.loads(printed)["summary"]
    expected = row(report("evaluate", SAMPLE, "--method", "mmr", "--task", "summary"), "mmr")
    assert set(expected) == set(METRICS)
    for name, text in (("out.json", printed), ("ids.txt", "\r\n".join(line["id"] for line in lines))):
        assert row(report("evaluate", SAMPLE, "--summary", write(name, text)), name) == expected
    as_text = report("evaluate", SAMPLE, "--summary", write("t.txt", "\n".join(s["text"] for s in lines)))
    assert row(as_text, "t.txt") == {metric: expected[metric] for metric in METRICS[:3]}


def test_own_references_take_the_place_of_the_meetings(command, report):
    write("mine.json", command("summarize", SAMPLE, "--format", "json").out)
    assert set(row(report("evaluate", SAMPLE, "--reference", "mine.json"), "best").values()) == {100}


def test_folders_of_texts_need_no_corpus_and_an_empty_summary_spoils_nothing(report, no_corpora):
    for name, text in (("Bed004", "The bakery reopens."), ("Bed009", "..."), ("Bed016", "")):
        write(f"system/{name}.txt", text)
        write(f"human/{name}.1.txt", "The bakery reopens on Tuesday.")
    found = report("evaluate", "--summary", "system", "--reference", "human")
    scores = [found.cells["summary-by-meeting", name, "ROUGE-1"] for name in ("Bed004", "Bed009", "Bed016")]
    assert scores == [75, 0, 0]
    assert found.cells["summary", "system", "ROUGE-1"] == 25


def test_own_keyword_lists_are_references(command, report):
    agenda = write("agenda.txt", "0:00:00 One\n0:10:00 Two\n")
    topics = json.loads(command("keywords", SAMPLE, "--topics", agenda, "--format", "json").out)["topics"]
    first = ", ".join(keyword["text"] for keyword in topics[0]["keywords"])
    lists = write("keywords.txt", f"0:00:00 {first}\n0:10:00 zeppelin\n")
    assert report("evaluate", SAMPLE, "--keyword-reference", lists).cells["keywords", "phrases", "F"] == 0.5


def test_two_systems_get_a_paired_test(report):
    found = report("evaluate", *samples.names(), "--task", "summary", "--against", "maxent norm=mt")
    ours, theirs, difference, p = (
        row(found, n)["DA-F"] for n in ("best", "maxent norm=mt", "Difference", "p")
    )
    assert difference == pytest.approx(ours - theirs, abs=1e-5)
    assert 0 < p < 1
    assert all(r["low"] <= r["measured"] <= r["high"] for r in found.results if r["row"] == "best")


def test_captions_are_scored_as_the_acts_they_were_made_of(report):
    found = report("evaluate", SAMPLE, "--captions", "bare", "--ratio", "100%")
    assert row(found, "best")["Pyramid"] > 95
    assert "synthetic captions" in found.notes


def test_false_alarms_count_what_the_minutes_list(command, report):
    minutes = json.loads(command("minutes", SAMPLE, "--format", "json").out)
    found = report("evaluate", SAMPLE, "--task", "false-alarms")
    assert list(found.cells.values()) == [len(minutes["decisions"]) + len(minutes["actions"])]


@pytest.mark.parametrize(
    ("format", "shown"),
    [("text", "[b]<i>|x.txt"), ("markdown", r"[b]\<i>\|x.txt"), ("html", "[b]&lt;i&gt;|x.txt")],
)
def test_a_file_name_stays_text(command, format, shown):
    files = "--summary", write("[b]<i>|x.txt", "one two"), "--reference", write("r.txt", "one three")
    assert shown in command("evaluate", *files, "--format", format).out


def test_a_report_never_replaces_its_input(command):
    write("system/a.txt", "one two")
    files = "--summary", "system", "--reference", write("r.txt", "one")
    assert command("evaluate", *files, "-o", "system/a.txt", "--force").status == 1
    assert Path("system/a.txt").read_text() == "one two"
    assert command("evaluate", *files, "-o", "scores.csv").status == 0
    assert "summary,system,ROUGE-1,,66.666667" in Path("scores.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 1, "are missing"),
        (["--summary", "ids.txt"], 1, "--reference"),
        ([SAMPLE, "--summary", "ids.txt"], 1, "no utterance with the id 'nowhere'"),
        ([SAMPLE, "--lists", "."], 1, "not a folder of M.nbest files"),
        ([SAMPLE, "--against", "luck"], 2, "is no file, no method"),
        ([SAMPLE, "--against", "best"], 2, "the same system"),
        ([SAMPLE, "--split", "dev"], 2, "not both"),
    ],
)
def test_what_cannot_be_scored_is_refused(command, no_corpora, arguments, status, message):
    write("ids.txt", " ".join([*(u.id for u in open_source(SAMPLE).meeting.utterances[:3]), "nowhere"]))
    done = command("evaluate", *arguments)
    assert (done.status, done.out) == (status, "")
    assert message in done.err


def test_longest_first_and_the_annotators_match_the_reference_rows(report, corpora):
    for ratio, expected in (("16%", (51.6, 23.8, 40.3)), ("23%", (56.5, 32.2, 43.2))):
        found = report("evaluate", "--task", "summary", "--method", "mmr", "--ratio", ratio)
        longest = row(found, "Longest first")
        assert [longest[metric] for metric in ("Pyramid", "DA-F", "ROUGE-2")] == pytest.approx(
            expected, abs=0.5
        )
        assert row(found, "A reference against the others")["DA-F"] == pytest.approx(36.1, abs=0.1)


@pytest.mark.parametrize(("transcript", "pyramid", "da_f"), [("human", 57.94, 29.80), ("asr", 56.16, 29.50)])
def test_maxent_is_within_two_points_of_the_paper(report, corpora, transcript, pyramid, da_f):
    options = "--method", "maxent", "--norm", "paper", "--transcript", transcript, "--nbest", 1
    found = report("evaluate", "--task", "summary", *options)
    ours = row(found, found.results[0]["row"])
    assert ours["Pyramid"] >= pyramid - 2
    assert ours["DA-F"] >= da_f - 2


def test_topics_are_scored_on_the_meetings_with_reference_boundaries(report, outside_data):
    found = report("evaluate", "--task", "topics", "--nxt", outside_data("nxt"))
    assert len({name for table, name, _ in found.cells if table == "topics-by-meeting"}) == 18
    assert found.cells["topics", "No boundaries", "Pk"] == pytest.approx(0.297, abs=0.001)


def test_real_lists_are_labelled_and_imply_asr(report, outside_data):
    found = report("evaluate", "Bed004", "--task", "summary", "--lists", outside_data("nbest"))
    assert "asr" in found.results[0]["row"]
    assert "synthetic speech" in found.notes


def test_the_official_download_alone_is_enough(report, outside_data, no_corpora):
    found = report("evaluate", "--task", "summary", "--nxt", outside_data("nxt"))
    assert row(found, "best")["DA-F"] > row(found, "Random")["DA-F"]
    assert "Read from the NXT files" in found.notes


@pytest.mark.parametrize(("split", "part"), [("train", "maxent"), ("dev", "mmr")])
def test_a_model_that_saw_the_meeting_is_refitted_without_it(corpora, monkeypatch, split, part):
    refitted_on = []
    monkeypatch.setattr(held_out, "fit_part", lambda part, names, *_: refitted_on.extend(names))
    name = min(SHIPPED.fitted_on(part) & set(catalog.names("icsi", split)))
    assert Case(name, Conditions()).models.path(part) != SHIPPED.path(part)
    assert refitted_on
    assert name not in refitted_on
