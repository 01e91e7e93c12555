import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.text.cleaning import clean
from meetsum_core.text.words import tokenize


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("Um, we could- we could fire it twice.", "We could fire it twice."),
        ("So the, uh, the kiln is— is cold.", "So the kiln is cold."),
        ("I I I think it's it's cracked, um.", "I think it's cracked."),
        ("Uh, twenty pots.", "Twenty pots."),
        ("We need the gla- glaze by Friday.", "We need the glaze by Friday."),
        ("And the f feel of it is rough.", "And the feel of it is rough."),
        ("It was— it has a crack.", "It has a crack."),
        ("The shelf is, you know, too low.", "The shelf is too low."),
        ("I don't- I don't want it.", "I don't want it."),
        ("put it in the in the shed", "put it in the shed"),
        ("WE UH SOLD THE THE BOAT", "WE SOLD THE BOAT"),
    ],
)
def test_disfluencies_go(said, read):
    assert clean(said) == read


@pytest.mark.parametrize(
    "text",
    [
        "She had had enough, and it was very very late.",
        "I know that that is wrong.",
        "The code is four four seven, or 20 20.",
        "It costs fifty- fifty five.",
        "It is not not allowed.",
        "I don't- I agree with her.",
        "Turn it on on Monday.",
        "If we can, we can ship it.",
        "Take her to the ER, the gap is 5 mm.",
        "We asked Dr. Um about it.",
        "It is on Tuesday, I mean, Wednesday.",
        "It was, like, five apples.",
        "Do you know, or does he?",
        "Both pre- and post-war houses.",
        'He said "um" a lot.',
        "Uh-huh, and uh-uh to the other.",
        "Um.",
        "Wir treffen uns um drei Uhr, er kommt auch.",
        "Eu tenho um problema.",
        "Um, dois, três.",
        "Nous nous sommes vus.",
        "会议推迟到周五。",
        "",
    ],
)
def test_meaning_stays(text):
    assert clean(text) == text


PIECES = "um uh, Um. the the- we We— we, not don't don't- five five- 7 pump pump. , — like, you know, I had"


@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=25).map(" ".join))
def test_only_deletes_and_keeps_numbers_and_negation(text):
    before, after = tokenize(text), tokenize(clean(text))
    rest = iter(before)
    assert all(word in rest for word in after)
    assert [w for w in after if w in ("five", "7")] == [w for w in before if w in ("five", "7")]
    assert {"not", "don't"} & set(after) == {"not", "don't"} & set(before)


def test_a_restart_that_captions_mark_with_an_ellipsis():
    assert clean("I will… I will add a link, and it... it works.") == "I will add a link, and it works."
    for meant in ("No… nobody came to the talk.", "It was very... very slow.", "I can… I can't say."):
        assert clean(meant) == meant
