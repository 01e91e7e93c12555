import numpy as np
import pytest

from meetsum_core.analysis import Analysis
from meetsum_core.models import SHIPPED
from meetsum_core.text.vectors import commonness, word_vectors
from minutes.spoken import meeting_of

DOCUMENT = Analysis(meeting_of("Ada: the we'll doctor nurse tractor tractoring xqzzy")).document()


def test_near_meanings_have_near_vectors():
    vector = dict(zip(DOCUMENT.words, word_vectors(DOCUMENT, SHIPPED), strict=True))
    assert vector["doctor"] @ vector["nurse"] > vector["doctor"] @ vector["tractor"] + 0.2
    assert np.linalg.norm(vector["we'll"]) == pytest.approx(1, abs=0.02)
    assert (vector["tractoring"] == vector["tractor"]).all()
    assert not vector["xqzzy"].any()


def test_rarer_words_rank_later():
    rank = dict(zip(DOCUMENT.words, commonness(DOCUMENT, SHIPPED), strict=True))
    assert rank["the"] < rank["we'll"] < rank["doctor"] < rank["tractor"] < rank["xqzzy"]
