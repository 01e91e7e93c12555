"""A researcher's own ranker, scores and models, in the commands."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from meetsum_core.common import plugins
from meetsum_core.models import SHIPPED

SAMPLE, JSON = "orchard-planning", ("--format", "json")
MANUAL = (Path(__file__).parents[2] / "docs/research/own-system.md").read_text(encoding="utf-8")
MINE = """
def shortest(analysis, settings):
    return [-len(u.text) if len(u.text) > 9 else -999 for u in analysis.utterances(settings)]
class Bram:
    def __call__(self, analysis, settings):
        return {u.id: 1 for u in analysis.utterances(settings) if u.speaker == "Bram"}
def divides(analysis, settings):
    return 1 / 0
def too_few(analysis, settings):
    return [1, 2]
def not_numbers(analysis, settings):
    return [float("nan")] * len(analysis.meeting.utterances)
"""


@pytest.fixture(autouse=True)
def mine(write, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield write("mine.py", MINE)
    plugins.installed_rankers.cache_clear()
    for module in ("mine", "central"):
        sys.modules.pop(module, None)


def summary(result):
    return [line["text"] for line in result.json["summary"]]


def test_the_manuals_ranker_runs_in_the_manuals_commands(cli, write):
    code = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    write("central.py", code)
    summarize, evaluate, _ = map(shlex.split, re.findall(r"^meetsum-tui (.*central:rank.*)", MANUAL, re.M))
    assert (len(code.splitlines()), len(summary(cli(*summarize, *JSON)))) == (10, 5)
    scores = {r["row"]: r["measured"] for r in cli(*evaluate, *JSON).json["results"] if r["column"] == "DA-F"}
    assert scores["central:rank"] > scores["Random"] and "mmr" in scores


@pytest.mark.parametrize("method", ["mine:shortest", "./mine.py:shortest"])
def test_a_function_ranks_on_any_scale(cli, call, method):
    document = cli("minutes", call, "--method", method, "--lines", "1", *JSON).json
    [line] = document["summary"]
    assert (line["speaker"], line["score"]) == ("Bram", -len(line["text"]))
    assert (document["settings"]["method"], document["topics"][0]["best"]["id"]) == (method, line["id"])


def test_a_ranker_sees_the_transcript_asked_for(cli):
    result = cli("summarize", SAMPLE, "--method", "mine:shortest", "--transcript", "asr", *JSON)
    assert all(line["score"] == -len(line["text"]) for line in result.json["summary"])


def test_an_installed_ranker_goes_by_its_name(cli, call, write, tmp_path):
    write("mine-1.dist-info/METADATA", "Name: mine\nVersion: 1\n")
    write("mine-1.dist-info/entry_points.txt", "[meetsum.rankers]\nbram = mine:Bram\n")
    sys.path.append(str(tmp_path))
    plugins.installed_rankers.cache_clear()
    assert summary(cli("summarize", call, "--method", "bram", "--ratio", "1", *JSON)) == [
        "I will phone the supplier about the thermostat by Friday."
    ]
    assert "bram" in cli("summarize", call, "--method", "nobody").err


@pytest.mark.parametrize(
    ("name", "cause"),
    [("divides", "mine.py:8: ZeroDivisionError"), ("too_few", "each of the 6"), ("not_numbers", "finite")],
)
def test_a_fault_in_a_ranker_is_named_as_its_own(cli, call, name, cause):
    cli("summarize", call, "--method", f"mine:{name}").assert_one_line(f"mine:{name}", cause)


@pytest.mark.parametrize(("method", "cause"), [("mine:absent", "defines no"), ("absent:f", "No module")])
def test_a_ranker_that_cannot_be_found_is_bad_usage(cli, call, method, cause):
    result = cli("summarize", call, "--method", method)
    assert result.status == 2 and cause in result.err


@pytest.mark.parametrize("given", ["runs/orchard-planning.tsv", "runs"])
def test_a_file_of_scores_is_a_ranking(cli, write, given):
    write("runs/orchard-planning.tsv", "id\tscore\nu011\t-3\nu016\t2.5\nelsewhere\t9\n")
    for lines, ids in ((1, ["u016"]), (9, ["u011", "u016"])):
        document = cli("summarize", SAMPLE, "--scores", given, "--lines", lines, *JSON).json
        assert [line["id"] for line in document["summary"]] == ids


def test_a_methods_scores_from_a_file_score_as_the_method_does(cli, write):
    lines = cli("summarize", SAMPLE, "--method", "maxent", "--ratio", "1", *JSON).json["summary"]
    write("Run.tsv", "".join(f"{line['id']}\t{line['score']}\n" for line in lines))
    results = cli(
        "evaluate", SAMPLE, "--task", "summary", "--scores", "Run.tsv", "--against", "maxent", *JSON
    )
    rouge = {r["row"]: r["measured"] for r in results.json["results"] if r["column"] == "ROUGE-2"}
    assert rouge["Run.tsv"] == rouge["maxent"] > 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [("u011\t1\nu012\thigh\n", "line 2"), ("u011\t1\nu011\t2\n", "already"), ("x\t1\n", "no line")],
)
def test_bad_scores_get_one_line(cli, write, text, cause):
    cli("summarize", SAMPLE, "--scores", write("run.tsv", text)).assert_one_line("run.tsv", cause)


def test_own_models_stand_over_the_shipped_ones(cli, write):
    options = ("summarize", SAMPLE, "--method", "maxent", "--models", "models", *JSON)
    cli(*options).assert_one_line("holds no models")
    own = write("models/maxent.npz", "not a model")
    cli(*options).assert_one_line("maxent.npz is not a model")
    shutil.copy(SHIPPED.path("maxent"), own)
    usual = summary(cli(*options))
    assert usual == summary(cli(*options[:4], *JSON))
    with np.load(own) as file:
        opposite = {name: -array if array.dtype.kind == "f" else array for name, array in file.items()}
    np.savez(own, **opposite)
    assert summary(cli(*options)) != usual


def test_train_needs_a_folder_to_write_to(cli):
    result = cli("train")
    assert result.status == 2 and "--output" in result.err
