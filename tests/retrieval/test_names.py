import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.text.glossary import Glossary
from meetsum_core.text.people import one_name_each

GLOSSARY = Glossary((("discv5", "disk v5"), ("Erigon", "Aragon"), ("Open Tofu", "opentofu"), (r"C\1", "see")))


@pytest.mark.parametrize(
    ("heard", "mended"),
    [
        ("Disk-V5 and aragon's node", "discv5 and Erigon's node"),
        ("a paragon of disk v55", "a paragon of disk v55"),
        ("See opentofu.", r"C\1 Open Tofu."),
    ],
)
def test_only_whole_words_are_mended(heard, mended):
    assert GLOSSARY.mend(heard) == mended


@given(st.lists(st.sampled_from(["disk", "v5", "v5,", "(Aragon)", "opentofu", "disk-v5", "-"]), max_size=8))
def test_mending_in_place_keeps_the_number_of_pieces(pieces):
    assert len(GLOSSARY.mend_in_place(" ".join(pieces)).split()) == len(pieces)


@pytest.mark.parametrize(
    ("labels", "people"),
    [
        (["Kai Berg", "kai", "Berg, Kai", "Kai Berg (Acme)", "Kai's iPhone"], 1),
        (["Kai Berg", "Kai Ito", "Kai"], 3),
        (["Speaker 1", "Speaker 2", "Kai", "Kai and Ana"], 4),
    ],
)
def test_names_merge_only_where_one_person_can_be_meant(labels, people):
    assert len(set(one_name_each(labels).values())) == people
