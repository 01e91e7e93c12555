import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from meetsum_core import training
from meetsum_core.corpus import catalog
from meetsum_core.errors import InputError
from meetsum_core.models import SHIPPED, Models
from meetsum_core.models.trees import Trees
from meetsum_core.sources import open_source
from meetsum_core.training.boosting import fit_trees
from meetsum_core.training.held_out import models_for


@pytest.mark.parametrize("part", training.PARTS)
def test_no_shipped_model_has_seen_a_held_out_meeting(part):
    held_out = {*catalog.names(None, "test", "reserve", "unused"), catalog.SHOWCASE}
    assert SHIPPED.fitted_on(part)
    assert SHIPPED.fitted_on(part).isdisjoint(held_out)


def test_the_models_take_under_ten_megabytes():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.folder.glob("*.npz")) < 10_000_000


def test_stored_trees_predict_as_scikit_learn_does():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(600, 6)).astype(np.float32)
    labels = matrix[:, 0] * matrix[:, 1] + random.normal(size=600) > 0
    oracle = HistGradientBoostingClassifier(max_iter=20, max_depth=5, random_state=0).fit(matrix, labels)
    stored = Trees(fit_trees(matrix, labels, max_iter=20))
    assert stored.predict(matrix) == pytest.approx(oracle.decision_function(matrix), abs=1e-4)


def test_training_rebuilds_the_shipped_maxent(corpora, tmp_path):
    rebuilt, shipped = training.train(tmp_path, ["maxent"]).load("maxent", dict), SHIPPED.load("maxent", dict)
    assert len(rebuilt) == 1 + 2 * 8  # the meetings' names; eight sets of levels on each transcript
    for name, weights in shipped.items():
        assert rebuilt[name] == pytest.approx(weights, abs=1e-3)


def test_best_is_fitted_to_the_same_bytes_each_time(corpora, tmp_path):
    for run in "ab":
        training.fit_part("best", ["Bed005", "Bro007", "ES2002a"], SHIPPED, tmp_path / run / "best.npz")
    assert (tmp_path / "a/best.npz").read_bytes() == (tmp_path / "b/best.npz").read_bytes()
    assert Models(tmp_path / "a").fitted_on("best") == {"Bed005", "Bro007", "ES2002a"}


def test_lists_without_a_dev_meeting_are_refused(corpora, tmp_path):
    with pytest.raises(InputError, match=r"no M\.nbest"):
        training.train(tmp_path, ["mmr"], lists=tmp_path)


def test_a_training_meeting_is_flagged_and_scored_by_a_model_without_it(corpora):
    assert open_source("Bed005").was_trained_on("best")
    assert not open_source(catalog.SHOWCASE).was_trained_on("best")
    assert "Bed005" not in models_for("Bed005").fitted_on("words")
