from hypothesis import given
from hypothesis import strategies as st

from meetsum_tui.browser.spans import fit, marked, width_of, wrap

texts = st.text("ab 東京é[/", max_size=30)
rows = st.lists(st.tuples(texts, st.sampled_from(["", "bold"])), max_size=5).map(tuple)


def letters(spans):
    return [(letter, roles) for text, roles in spans for letter in text if letter != " "]


@given(rows, st.integers(2, 20))
def test_wrapping_fills_the_width_and_loses_no_letter_or_role(row, width):
    wrapped = wrap(row, width)
    assert {width_of(line) for line in wrapped} == {width}
    assert letters(span for line in wrapped for span in line) == letters(row)


@given(rows, st.integers(0, 20))
def test_fitting_gives_the_exact_width(row, width):
    assert width_of(fit(row, width)) == width


def test_words_are_broken_only_when_they_cannot_fit():
    lines = ["".join(text for text, _ in line) for line in wrap((("a spare pumphouse", ""),), 7)]
    assert lines == ["a spare", "pumphou", "se     "]


def test_marks_may_overlap():
    spans = marked("abcd", "said", [(0, 2, "wrong"), (1, 3, "found")])
    assert spans == (("a", "said wrong"), ("b", "said wrong found"), ("c", "said found"), ("d", "said"))
