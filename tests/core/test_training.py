import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from meetsum_core.corpus import catalog, nxt
from meetsum_core.corpus.labels import labelled_files
from meetsum_core.errors import InputError
from meetsum_core.models import SHIPPED
from meetsum_core.models.trees import Trees
from meetsum_core.sources import open_source
from meetsum_core.training.held_out import models_for
from meetsum_core.training.keywords import fit_trees
from meetsum_core.training.run import CORPUS_PARTS, PARTS, TrainingData, train


@pytest.mark.parametrize("part", PARTS)
def test_no_shipped_model_has_seen_a_held_out_meeting(part):
    held_out = {*catalog.names(None, "test", "reserve", "unused"), catalog.SHOWCASE}
    assert SHIPPED.fitted_on(part)
    assert SHIPPED.fitted_on(part).isdisjoint(held_out)


def test_the_encoder_takes_at_most_35_megabytes():
    files = ("encoder.onnx", "second_stage.onnx", "encoder.npz")
    assert sum((SHIPPED.folder / file).stat().st_size for file in files) <= 35_000_000


@pytest.mark.parametrize("part", PARTS)
def test_no_shipped_model_has_seen_a_labelled_test_meeting(part, outside_data):
    files = labelled_files(outside_data("meetings"), with_unlabelled=True)
    tested = {file.name for file in files if file.split == "test"}
    assert len(tested) > 100
    assert SHIPPED.fitted_on(part).isdisjoint(tested)


@pytest.mark.parametrize("part", ["encoder", "topics"])
def test_the_topic_model_has_seen_no_meeting_that_pk_is_measured_on(part, outside_data):
    scored = {name for name in nxt.galley_names(outside_data("nxt")) if catalog.find(name)}
    assert len(scored) == 18
    assert SHIPPED.fitted_on(part).isdisjoint(scored)


def test_stored_trees_predict_as_scikit_learn_does():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(600, 6)).astype(np.float32)
    labels = matrix[:, 0] * matrix[:, 1] + random.normal(size=600) > 0
    oracle = HistGradientBoostingClassifier(max_iter=20, max_depth=5, random_state=0).fit(matrix, labels)
    stored = Trees(fit_trees(matrix, labels, max_iter=20))
    assert stored.predict(matrix) == pytest.approx(oracle.decision_function(matrix), abs=1e-4)


def test_training_rebuilds_the_shipped_maxent(corpora, tmp_path):
    rebuilt, shipped = (
        train(tmp_path, ["maxent"], TrainingData(), lambda *_: None).load("maxent", dict),
        SHIPPED.load("maxent", dict),
    )
    assert len(rebuilt) == 1 + 2 * 8  # the meetings' names; eight sets of levels on each transcript
    for name, weights in shipped.items():
        assert rebuilt[name] == pytest.approx(weights, abs=1e-3)


def test_lists_without_a_dev_meeting_are_refused(corpora, tmp_path):
    with pytest.raises(InputError, match=r"no M\.nbest"):
        train(tmp_path, ["mmr"], TrainingData(lists=tmp_path), lambda *_: None)


def test_a_training_meeting_is_flagged_and_scored_by_a_model_without_it(corpora, monkeypatch, own_cache):
    monkeypatch.setitem(CORPUS_PARTS, "words", (lambda cases: {}, "icsi", "train"))
    assert open_source("Bed005").was_trained_on("best")
    assert not open_source(catalog.SHOWCASE).was_trained_on("best")
    assert "Bed005" not in models_for("Bed005").fitted_on("words")
    with pytest.raises(InputError, match="the encoder has seen"):
        models_for("Bed005").path("encoder")
