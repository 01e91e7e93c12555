import json
import os
from pathlib import Path

import pytest

from meetsum_core.analysis import Analysis
from meetsum_core.common.files import write_atomically
from meetsum_core.corpus import catalog, samples
from meetsum_core.corpus.copies import as_pause_segments
from meetsum_core.evaluation.cases import Case, Conditions
from meetsum_core.evaluation.minutes import SECTIONS, linked_starts, precision_at_3
from meetsum_core.meeting import Chapter, Hypothesis, Meeting, Recognition, Utterance
from meetsum_core.models import SHIPPED
from meetsum_core.sources import open_source
from meetsum_core.training import held_out

SAMPLE = samples.MAIN
LENGTH = "Length, %"
METRICS = (LENGTH, "ROUGE-1", "ROUGE-2", "ROUGE-L", "DA-F", "Pyramid")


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
    assert row(as_text, "t.txt") == {metric: expected[metric] for metric in METRICS[:4]}


def test_own_references_take_the_place_of_the_meetings(command, report):
    write("mine.json", command("summarize", SAMPLE, "--format", "json").out)
    found = row(report("evaluate", SAMPLE, "--reference", "mine.json"), "best")
    assert {found[metric] for metric in METRICS[1:]} == {100}


@pytest.mark.parametrize("option", ["--summary", "--reference"])
def test_a_pipe_scores_as_its_file_does(report, option):
    ids = "\n".join(utterance.id for utterance in open_source(SAMPLE).meeting.utterances[::6])
    reader, writer = os.pipe()
    os.write(writer, ids.encode())
    os.close(writer)
    piped = report("evaluate", SAMPLE, option, f"/dev/fd/{reader}")
    os.close(reader)
    from_file = report("evaluate", SAMPLE, option, write("ids.txt", ids))
    assert list(piped.cells.values()) == list(from_file.cells.values())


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


def test_a_long_file_is_compared_at_its_length_or_cut_to_the_one_asked_for(command, report):
    write(
        "long.json", command("summarize", SAMPLE, "--method", "mmr", "--ratio", "35%", "--format", "json").out
    )
    options = "evaluate", SAMPLE, "--summary", "long.json", "--against", "mmr"
    found = report(*options)
    assert row(found, "long.json") == row(found, "mmr")
    assert "at 35." in command(*options).out.splitlines()[0]
    for length, scored in ((35, found), (10, report(*options, "--ratio", "10%"))):
        for name in ("long.json", "mmr", "Random", "Longest first"):
            assert row(scored, name)[LENGTH] == pytest.approx(length, abs=1)


def test_two_texts_are_cut_to_the_shorter(report):
    files = "--summary", write("a.txt", "pump gate crew"), "--against", write("b.txt", "pump")
    found = report("evaluate", *files, "--reference", write("r.txt", "pump gate crew"))
    assert (
        row(found, "a.txt") == row(found, "b.txt") == {"Words": 1, "ROUGE-1": 50, "ROUGE-2": 0, "ROUGE-L": 50}
    )


def test_a_file_of_scores_is_a_ranking_and_a_short_one_shortens_its_rival(report):
    utterances = open_source(SAMPLE).meeting.utterances
    lines = [f"{utterance.id}\t{len(utterance.text)}" for utterance in utterances]
    found = report("evaluate", SAMPLE, "--summary", write("all.tsv", "\n".join(["id\tscore", *lines])))
    assert row(found, "all.tsv") == row(
        report("evaluate", SAMPLE, "--task", "summary", "--scores", "all.tsv"), "all.tsv"
    )
    assert row(found, "all.tsv")[LENGTH] == pytest.approx(16, abs=1)
    few = write("few.tsv", "\n".join(lines[:9]))
    found = report("evaluate", SAMPLE, "--task", "summary", "--scores", few, "--against", "mmr")
    assert row(found, few)[LENGTH] <= row(found, "mmr")[LENGTH] < 5


def test_a_summary_of_asr_is_scored_on_the_words_it_holds_unless_mapped(command, report):
    ours = "--method", "mmr", "--transcript", "asr", "--nbest", 5
    write("asr.json", command("summarize", SAMPLE, *ours, "--format", "json").out)
    scores = []
    for mapped in ((), ("--mapped",)):
        direct = row(report("evaluate", SAMPLE, *ours, "--task", "summary", *mapped), "mmr asr nbest=5")
        scores.append(
            row(report("evaluate", SAMPLE, "--summary", "asr.json", *mapped), "asr.json")["ROUGE-2"]
        )
        assert scores[-1] == direct["ROUGE-2"]
    assert scores[0] < scores[1]


def test_scraps_of_lines_do_not_earn_the_lines_scores(report):
    lines = [{"id": utterance.id, "text": "so"} for utterance in open_source(SAMPLE).meeting.utterances]
    assert "DA-F" not in row(
        report("evaluate", SAMPLE, "--summary", write("s.json", json.dumps(lines))), "s.json"
    )


def test_rouge_can_match_stems(report):
    files = (
        "evaluate",
        "--summary",
        write("a.txt", "pumps failing"),
        "--reference",
        write("r.txt", "pump failed"),
    )
    assert [row(report(*files, *stem), "a.txt")["ROUGE-2"] for stem in ((), ("--stem",))] == [0, 100]


@pytest.mark.parametrize("change", ["lambda=0.2", "idf=utterances"])
def test_mmr_takes_another_lambda_and_idf(report, change):
    options = "evaluate", SAMPLE, "--task", "summary", "--method", "mmr"
    found = report(*options, "--against", change)
    assert (
        row(found, "mmr")
        != row(found, f"mmr {change}")
        == row(report(*options, f"--{change}"), f"mmr {change}")
    )


def test_own_keywords_and_topics_are_scored_beside_ours(command, report):
    write("ours.json", command("keywords", SAMPLE, "--topics", "reference", "--format", "json").out)
    found = report("evaluate", SAMPLE, "--own-keywords", "ours.json", "--own-topics", "ours.json")
    assert found.cells["keywords", "ours.json", "P@5"] == found.cells["keywords", "phrases", "P@5"] > 0
    assert found.cells["topics", "ours.json", "Pk"] == 0 < found.cells["topics", "No boundaries", "Pk"]
    assert found.cells["topics", "Difference", "Pk"] == -found.cells["topics", "Automatic topics", "Pk"]

    lists = (
        write("mine.txt", "0:00:00 pump, gate\n0:10:00 crew\n"),
        write("r.txt", "0:00:00 pumps\n0:10:00 crew"),
    )
    found = report("evaluate", SAMPLE, "--own-keywords", lists[0], "--keyword-reference", lists[1])
    assert (
        found.cells["keywords", "mine.txt", "Precision"],
        found.cells["keywords", "mine.txt", "Recall"],
    ) == (0.75, 1)
    first = write("ids.txt", open_source(SAMPLE).meeting.utterances[0].id)
    found = report("evaluate", SAMPLE, "--own-topics", first, "--topic-reference", lists[1])
    assert row(found, first, "topics") == row(found, "No boundaries", "topics")


def test_minutes_are_scored_likeliest_first(command, report):
    source = open_source(SAMPLE)
    minutes = json.loads(command("minutes", SAMPLE, "--format", "json").out)
    found = report("evaluate", SAMPLE, "--task", "minutes")
    for section in SECTIONS:
        starts = [item["start"] for item in sorted(minutes[section], key=lambda item: -item["score"])]
        expected = precision_at_3(starts, linked_starts(source.meeting, source.annotations, section))
        assert found.cells["minutes", "minutes", section.capitalize()] == pytest.approx(expected, abs=1e-5)


def test_pause_segments_join_a_speakers_acts_and_their_hypotheses():
    said = [("A", 0, 2), ("B", 1, 1.5), ("A", 2, 3), ("A", 4, 5)]
    lists = [tuple(map(Hypothesis, texts.split())) for texts in ("a1 a2", "b1", "c1 c2 c3", "")]
    utterances = tuple(Utterance(str(n), f"w{n}", *rest) for n, rest in enumerate(said))
    joined, origins = as_pause_segments(Meeting("m", utterances, Recognition(lists, 3, "test")))
    assert origins == [(0, 2), (1,), (3,)]
    assert joined.utterances[0] == Utterance("0", "w0 w2", "A", 0, 3)
    assert [hypothesis.text for hypothesis in joined.asr.lists[0]] == ["a1 c1", "a2 c2", "a1 c3"]
    assert joined.asr.lists[2] == ()


def test_a_meeting_that_the_encoder_has_seen_is_scored_by_the_papers_methods(
    report, corpora, monkeypatch, own_cache
):
    def refit(part, names, models, path):
        write_atomically(path, SHIPPED.path(part).read_bytes())

    monkeypatch.setattr(held_out, "fit_part", refit)
    name = min(SHIPPED.fitted_on("encoder") & set(catalog.names("icsi", "train")))
    found = report("evaluate", name)
    rows = {row for _, row, _ in found.cells}
    assert {"maxent", "tfidf"} <= rows and rows.isdisjoint({"best", "phrases", "minutes"})
    assert "Not scored: best" in found.notes and "score dev or test" in found.notes


def test_two_systems_get_a_paired_test(report):
    found = report("evaluate", *samples.names(), "--task", "summary", "--against", "maxent norm=mt")
    ours, theirs, difference, p = (
        row(found, n)["DA-F"] for n in ("best", "maxent norm=mt", "Difference", "p")
    )
    assert difference == pytest.approx(ours - theirs, abs=1e-5)
    assert 0 < p < 1
    scores = [r for r in found.results if r["row"] == "best" and r["column"] != LENGTH]
    assert all(r["low"] <= r["measured"] <= r["high"] for r in scores)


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
        ([SAMPLE, "--method", "mmr", "--against", "norm=mt"], 2, "the same system"),
        ([SAMPLE, "--against", "lambda=high"], 2, "is no file, no method"),
        ([SAMPLE, "--own-topics", "ids.txt", "--topic-reference", "none.txt"], 1, "none.txt"),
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


def test_topics_are_scored_on_the_meetings_with_reference_boundaries(report, outside_data, monkeypatch):
    monkeypatch.setattr(Analysis, "chapters", [Chapter(0), Chapter(50)])  # spares encoding 18 hours of talk
    found = report("evaluate", "--task", "topics", "--nxt", outside_data("nxt"))
    assert len({name for table, name, _ in found.cells if table == "topics-by-meeting"}) == 18
    assert found.cells["topics", "No boundaries", "Pk"] == pytest.approx(0.297, abs=0.001)


def test_real_lists_are_labelled_and_imply_asr(report, outside_data):
    found = report("evaluate", "Bed004", "--task", "summary", "--lists", outside_data("nbest"))
    assert "asr" in found.results[0]["row"]
    assert "synthetic speech" in found.notes


def test_the_official_download_alone_is_enough(report, outside_data, no_corpora):
    found = report("evaluate", "--task", "summary", "--method", "maxent", "--nxt", outside_data("nxt"))
    assert row(found, "maxent")["DA-F"] > row(found, "Random")["DA-F"]
    assert "Read from the NXT files" in found.notes


@pytest.mark.parametrize(("split", "part"), [("train", "maxent"), ("dev", "mmr")])
def test_a_model_that_saw_the_meeting_is_refitted_without_it(corpora, monkeypatch, own_cache, split, part):
    refitted_on = []
    monkeypatch.setattr(held_out, "fit_part", lambda part, names, *_: refitted_on.extend(names))
    name = min(SHIPPED.fitted_on(part) & set(catalog.names("icsi", split)))
    assert Case(name, Conditions(held_out.models_for)).models.path(part) != SHIPPED.path(part)
    assert refitted_on
    assert name not in refitted_on
