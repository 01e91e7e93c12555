import csv
import json

import pytest

from meetsum_core.corpus.labels import LabelledItem
from meetsum_core.evaluation.labelled import matches, same_owner
from meetsum_core.models import Models

SAID = """Ilse: Good morning, let's begin with the kiln.
Tomo: The kiln door has cracked again, and we lose a fifth of our firings.
Ilse: Then we have decided to buy a new kiln door.
Tomo: I'll order the new kiln door by Friday.
Ilse: Thanks, see you next week.
"""
LABELS = {
    "labelled_by": "model",
    "topics": [{"first": 1, "title": "New kiln door", "business": True}],
    "decisions": [{"text": "Buy a new door.", "lines": [3]}, {"text": "Never said.", "lines": [1]}],
    "actions": [{"text": "Order the door.", "owner": "Tomo", "due": "by Friday", "lines": [4]}],
}


@pytest.fixture
def folder(write):
    write("labelled/pottery/week1.txt", SAID)
    write("labelled/pottery/week1.labels.json", json.dumps(LABELS))
    return "labelled"


def test_a_repeat_and_a_guess_are_wrong():
    first, second = LabelledItem("a", (1, 5)), LabelledItem("b", (5, 9))
    assert list(matches([0, 4, 8, 2], [first, second])) == [first, second, None, None]


@pytest.mark.parametrize(
    ("found", "labelled", "same"),
    [
        ("Tomo Reyes", "tomo", True),
        (None, None, True),
        (None, "Tomo", False),
        ("Speaker 1", "Speaker 2", False),
    ],
)
def test_owners_match_by_a_name(found, labelled, same):
    assert same_owner(found, labelled) is same


def test_a_labelled_folder_is_scored(cli, folder):
    rows = csv.DictReader(cli("evaluate", folder, "--format", "csv").out.lstrip("\ufeff").splitlines())
    scores = {(row["row"], row["column"]): row["measured"] for row in rows}

    def measured(row, column):
        return float(scores[row, column])

    assert (measured("Decisions", "Precision"), measured("Decisions", "Recall")) == (1, 0.5)
    assert measured("Action items", "F") == measured("Owners", "Score") == 1
    assert "model-labelled" in cli("evaluate", folder).out


@pytest.mark.parametrize(
    ("labels", "words"),
    [("{", "no labels file"), (json.dumps(LABELS).replace("[4]", "[40]"), "names a line")],
)
def test_bad_labels_get_one_line(cli, folder, write, labels, words):
    write("labelled/pottery/week1.labels.json", labels)
    cli("evaluate", folder).assert_one_line("week1.labels.json", words)


def test_models_fitted_on_a_folder_are_used_and_never_scored_on_it(cli, folder):
    written = cli("train", folder, "--output", "own", "--format", "json").json["models"]
    assert [row["part"] for row in written] == ["best", "topics", "keywords", "minutes"]
    assert Models("own").fitted_on("minutes") == {"pottery/week1"}
    assert cli("minutes", "labelled/pottery/week1.txt", "--models", "own", "--format", "json").json["actions"]
    cli("evaluate", folder, "--models", "own").assert_one_line("fitted on all")


def test_a_part_that_needs_labels_says_so(cli):
    cli("train", "--part", "minutes", "--output", "own").assert_one_line("labelled meetings")


def test_answers_are_not_fitted_without_questions(cli, folder):
    cli("train", folder, "--part", "answers", "--output", "own").assert_one_line("questions")
