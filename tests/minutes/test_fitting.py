import numpy as np
import pytest

from meetsum_core.analysis import Analysis
from meetsum_core.models import SHIPPED, unpack_words
from meetsum_core.sources import open_source
from meetsum_core.training import fit_part
from meetsum_core.training.data import fitting_names


def test_the_minutes_model_knows_no_word_of_the_corpora_s_fields():
    with np.load(SHIPPED.path("minutes")) as arrays:
        known = set(unpack_words(arrays["general"]))
    assert {"we", "decide", "should"} <= known
    assert known.isdisjoint({"remote", "industrial", "designer", "button", "euros", "neural"})


@pytest.mark.parametrize("part", ["minutes"])
def test_a_fit_on_one_corpus_gives_the_same_bytes_twice(corpora, tmp_path, part):
    names = fitting_names("icsi", "dev")[:4]  # they have no action items
    for copy in "ab":
        fit_part(part, names, SHIPPED, tmp_path / copy)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_discussion_gets_items_that_it_only_implies(corpora):
    findings = Analysis(open_source(fitting_names("ami", "dev")[1]).meeting).findings()
    assert all(len(items) >= 3 for items in findings.values())
