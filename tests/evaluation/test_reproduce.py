import re

import numpy as np
import pytest

from meetsum_core.corpus import catalog
from meetsum_core.evaluation.cases import Conditions
from meetsum_core.evaluation.significance import jackknifed, verdict
from meetsum_core.experiments import EXPERIMENTS, run, speaker
from meetsum_core.models import SHIPPED
from meetsum_core.training.held_out import folds


@pytest.fixture
def few_meetings(monkeypatch, outside_data):
    """Two meetings a split and a few draws and depths keep the run short. Gives the options for the data."""
    kept = {"Bdb001", "Bmr009", "Bed008", "Bmr013", "Bed004", "Bro018"}
    names = catalog.names
    monkeypatch.setattr(catalog, "names", lambda *where: [name for name in names(*where) if name in kept])
    monkeypatch.setattr(speaker, "DRAWS", 5)
    monkeypatch.setattr("meetsum_core.experiments.nbest.DEPTHS", (1, 5, 20))
    return "--nxt", outside_data("nxt")


@pytest.fixture
def one_list(outside_data, tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "Bed004.nbest").symlink_to(outside_data("nbest") / "Bed004.nbest")
    return "--lists", tmp_path / "lists"


def test_every_experiment_runs_beside_the_published_values(report, few_meetings, one_list):
    found = report("reproduce", *few_meetings, *one_list)
    assert tuple(dict.fromkeys(result["name"] for result in found.results)) == EXPERIMENTS
    assert len(found.cells) == len(found.results)
    published = [result for result in found.results if result["published"] is not None]
    assert {65, 0.583, 0.592, 0.34, 0.3613, 2.86, 75, 57.94, 56.36} <= {r["published"] for r in published}
    for result in published:
        assert result["difference"] == pytest.approx(result["measured"] - result["published"], abs=1e-5)
    for kind in ("real", "derived"):
        coverage = [
            found.cells["nbest-figure1", n, f"Coverage, % ({kind})"] for n in ("1", "5", "20", "Human")
        ]
        assert coverage == sorted(set(coverage))
    assert "Not run" not in found.notes

    options = "--task", "summary", "--method", "maxent", "--norm", "paper"
    scored = report("evaluate", *options).cells["summary", "maxent norm=paper", "DA-F"]
    assert found.cells["speaker-table4", "Human + Spkr-norm", "DA-F 16%"] == pytest.approx(scored)


@pytest.mark.parametrize(
    ("differences", "bounds", "outcome"),
    [
        ([1, 2, 3, 2], (), "Reproduces"),
        ([-1, -2, -3, -2], (), "Contradicted"),
        ([5, -3, 4, -1], (), "Cannot be told"),
        ([-0.1, 0.2, -0.3, 0.1], (), "Cannot be told"),
        ([-0.1, 0.2, -0.3, 0.1], (-1, 1), "Reproduces"),
        ([4, 5, 6, 5], (-1, 1), "Contradicted"),
        ([9], (), "Cannot be told"),
    ],
)
def test_one_rule_gives_every_verdict(differences, bounds, outcome):
    assert verdict("it gains", np.array(differences), *bounds).startswith(f"{outcome}: it gains")


def test_the_jackknife_of_a_mean_gives_the_meetings_back():
    scores = np.array([3.0, 1, 4, 1, 5])
    assert jackknifed(lambda kept: scores[kept].mean(), 5) == pytest.approx(scores)


def test_folds_score_every_meeting_once_by_a_model_without_its_team_or_the_showcase():
    names = np.array(catalog.names(None, "train", "dev"))
    scored = []
    for fitted, held in folds(names.tolist(), 5):
        teams = {name[:6] for name in names[fitted]}
        assert teams.isdisjoint({catalog.SHOWCASE, *(name[:6] for name in names[held])})
        scored += names[held].tolist()
    assert sorted(scored) == sorted(names)


def test_a_part_without_its_data_says_where_to_get_it(command, few_meetings):
    done = command("reproduce", "table2", "filter")
    assert done.status == 0
    assert re.search(r"Not run: .*groups\.inf\.ed\.ac\.uk", done.out)
    assert "(56.36, " in done.out


def test_the_official_download_alone_gives_the_human_side(report, few_meetings, no_corpora):
    found = report("reproduce", "table4", "figure2", *few_meetings)
    assert {row.split()[0] for _, row, _ in found.cells} == {"Human"}
    assert "Not run on ASR" in found.notes


def test_a_figure_is_plotted_and_its_lists_are_labelled(command, few_meetings, monkeypatch):
    tables = run.reproduce(Conditions(lambda *_: SHIPPED), ["nbest-figure2"], lambda *_: None)
    monkeypatch.setattr(run, "reproduce", lambda *_: tables)
    for format, plot in (("text", "┌"), ("markdown", "```"), ("html", "<pre>")):
        shown = command("reproduce", "figure2", "--format", format).out
        assert plot in shown
        assert "derived lists" in shown


def test_with_no_data_at_all_it_names_what_is_missing(command, no_corpora):
    done = command("reproduce")
    assert (done.status, done.out, done.err.count("meetsum-tui:")) == (1, "", 1)
    assert "are missing" in done.err


def test_an_unknown_name_lists_the_known_ones(command):
    done = command("reproduce", "table9")
    assert done.status == 2
    assert "speaker-table4" in done.err
