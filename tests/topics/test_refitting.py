import pytest

from meetsum_core import training
from meetsum_core.analysis import Analysis
from meetsum_core.corpus import catalog, nxt
from meetsum_core.models import SHIPPED, Models
from meetsum_core.sources import open_source
from meetsum_core.training import held_out


@pytest.mark.parametrize("part", ["topics", "keywords"])
def test_no_shipped_part_has_seen_a_test_meeting(part):
    unseen = {*catalog.names(None, "test", "reserve", "unused"), catalog.SHOWCASE}
    assert len(SHIPPED.fitted_on(part)) > 100
    assert SHIPPED.fitted_on(part).isdisjoint(unseen)


def test_the_topic_model_has_seen_no_meeting_that_pk_is_measured_on(outside_data):
    scored = {name for name in nxt.galley_names(outside_data("nxt")) if catalog.find(name)}
    assert len(scored) == 18
    assert SHIPPED.fitted_on("topics").isdisjoint(scored)


@pytest.mark.parametrize("part", ["topics", "keywords"])
def test_a_fit_is_the_same_every_time_and_can_be_used(part, outside_data, tmp_path):
    class Refitted(Models):
        def path(self, name):
            return tmp_path / "first.npz" if name == part else SHIPPED.path(name)

    for file in ("first.npz", "second.npz"):
        names = ["ES2002a", "ES2003a", "ES2005a", "ES2006a"]
        training.fit_part(part, names, SHIPPED, tmp_path / file, outside_data("nxt"))
    assert (tmp_path / "first.npz").read_bytes() == (tmp_path / "second.npz").read_bytes()
    topics = Analysis(open_source("orchard-planning").meeting, models=Refitted()).topics()
    assert "compressor" in " ".join(keyword.text for topic in topics for keyword in topic.keywords)


def test_without_the_nxt_files_the_topic_model_is_left_as_shipped(tmp_path):
    assert training.train(tmp_path, ["topics"]).path("topics") == SHIPPED.path("topics")
    assert held_out.models_for("ES2002a").path("topics") == SHIPPED.path("topics")


@pytest.mark.parametrize("name", ["ES2002a", "Bmr001"])
def test_with_them_it_is_refitted_without_the_scored_meeting(name, monkeypatch, tmp_path):
    refitted_on = []
    monkeypatch.setattr(held_out, "fit_part", lambda part, names, *_: refitted_on.extend(names))
    assert held_out.models_for(name, tmp_path).path("topics") != SHIPPED.path("topics")
    assert refitted_on
    assert name not in refitted_on
