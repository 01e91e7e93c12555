from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.export.briefs import brief_of
from meetsum_core.meeting import Meeting, Utterance
from meetsum_core.results import Item, Kind
from meetsum_core.settings import Curation
from meetsum_core.text.shortening import shorten
from meetsum_core.text.words import tokenize


def brief(lines, key, kind=Kind.ACTION, owner=None, dropped=(), context=()):
    said = tuple(Utterance(str(n), text, who) for n, (who, text) in enumerate(lines))
    view = Analysis(Meeting("call", said)).view(curation=Curation(dropped=frozenset(dropped)))
    return brief_of(view, Item(kind, view.line(key), tuple(map(view.line, sorted({key, *context}))), owner))


@pytest.mark.parametrize(
    ("said", "short"),
    [
        ("Okay, so, um, we basically need a, new kiln, yeah.", "We need a new kiln."),
        ("I just wanted to mention that the roof is leaking badly.", "The roof is leaking badly."),
        ("The van is ready, and", "The van is ready."),
        ("So far the glaze holds.", "So far the glaze holds."),
        ("No, the fair is not actually moving.", "No, the fair is not actually moving."),
        ("It takes, like, 3 days.", "It takes, like, 3 days."),
        ("We buy the kiln, but the price looks steep.", "We buy the kiln, but the price looks steep."),
        (
            "That was a good thing to have, so we'll move the spring fair to the harbour hall with the big "
            "windows, and I think that's really the way that we want to go with all of this.",
            "We'll move the spring fair to the harbour hall with the big windows.",
        ),
    ],
)
def test_padding_and_idle_clauses_go(said, short):
    assert shorten(said, Kind.DECISION) == short


BINDING = ["not", "never", "won't", "if", "unless", "once", "seven", "40"]
PIECES = [
    *BINDING,
    *"so, and but yeah okay. like, um the kiln door glaze. We it because which just to actually I'll".split(),
    *["you know,", "and we", ", so we'll", "or something like that", "I wanted to say,", "kind of", "…", ","],
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=45).map(" ".join), st.sampled_from(Kind))
def test_words_are_only_deleted_and_never_a_negation_condition_or_number(text, kind):
    before, after = tokenize(text), tokenize(shorten(text, kind))
    rest = iter(before)
    assert all(word in rest for word in after)
    assert set(BINDING) & set(after) == set(BINDING) & set(before)
    assert all(Counter(after)[number] == Counter(before)[number] for number in ("seven", "40"))


@given(st.text(max_size=30), st.sampled_from(Kind))
def test_any_text_can_be_shortened(text, kind):
    assert bool(tokenize(shorten(text, kind))) == bool(tokenize(text))


def test_a_task_reads_as_one_beside_its_owner():
    own, asked = [("Tomo", "I'll order the kiln door.")], [("Ilse", "Tomo, can you order the kiln door?")]
    assert brief(own, 0, owner="Tomo").text == brief(asked, 0, owner="Tomo").text == "Order the kiln door."
    assert brief(own, 0, owner="Mara").text == "I'll order the kiln door."


POINTING = [("Ilse", "The harbour permit needs a depth survey."), ("Mara", "Yes."), ("Tomo", "I'll do that.")]


def test_a_pointer_gets_the_words_that_it_points_to_unless_they_are_dropped():
    found = brief(POINTING, 2)
    assert found.text == "The harbour permit needs a depth survey. … I'll do that."
    assert [line.index for line in found.quote] == [0, 2]
    assert brief(POINTING, 2, dropped=[0]).text == "I'll do that."


def test_a_clause_that_captions_cut_is_completed():
    lines = [("Tomo", "We will move the fair to the."), ("Tomo", "harbour hall, but I like the soup here.")]
    assert brief(lines, 0, Kind.DECISION).text == "We will move the fair to the harbour hall."


def test_another_language_is_quoted_whole():
    said = "Also, wir treffen uns um drei Uhr im Hafen, und er bringt die neuen Schalen für den Markt mit."
    assert brief([("Ilse", said)], 0).text == said


@pytest.mark.parametrize(("start", "is_joined"), [(5.2, True), (9, False)])
def test_a_silence_ends_an_unpunctuated_sentence(start, is_joined):
    said = (
        Utterance("1", "we will hire a second van for the spring fair", start=0, end=5),
        Utterance("2", "market stalls open early on sunday", start=start, end=14),
    )
    view = Analysis(Meeting("call", said)).view()
    assert ("stalls" in brief_of(view, Item(Kind.ACTION, view.line(0), (view.line(0),))).text) == is_joined
