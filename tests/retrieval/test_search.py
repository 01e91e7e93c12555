from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.errors import InputError
from meetsum_core.meeting import Hypothesis, Recognition
from meetsum_core.retrieval.entries import entry_of
from meetsum_core.retrieval.literal import find, spans
from meetsum_core.retrieval.scope import Scope
from meetsum_core.retrieval.search import search as search_scope
from meetsum_core.settings import Curation, Settings
from meetsum_core.text.glossary import NO_GLOSSARY
from minutes.spoken import meeting_of

HARBOR = meeting_of(
    """
    Zoé: The Café lease ends in June.
    Bram: We rent a spare pump for the dry dock.
    Zoé: The crane [north] needs paint.
    Bram: Okay.
    """,
    "harbor",
)
LISTS = [("the cafe lease",), ("we rent a spare bump", "we rent a spare pump"), ("the rain", "the train"), ()]
FARM = meeting_of(
    """
    Ilse: The pumps are old.
    Tomo: We have a spare tyre.
    Ilse: The invoices were late.
    Tomo: The auditor noticed.
    """,
    "farm",
)


def search(query, analyses, top=10, transcript="human"):
    """The meetings are numbered from 1."""
    entries = []
    for analysis in analyses:
        sides = dict.fromkeys([transcript, "asr" if analysis.meeting.asr else transcript])
        entries.append(
            entry_of(
                analysis.meeting,
                [analysis.document(Settings(transcript=s, nbest=2)) for s in sides],
                Curation(),
            )
        )
    return search_scope(Scope.of(entries, NO_GLOSSARY), query, top)


def heard(*, derived=False):
    lists = [tuple(map(Hypothesis, texts)) for texts in LISTS]
    return replace(HARBOR, asr=Recognition(lists, 2, "invented", derived))


def test_find_is_literal_and_ignores_case_and_accents():
    assert [match.index for match in find(HARBOR, "CAFE  le")] == [0]
    assert [match.index for match in find(HARBOR, "[north]")] == [2]
    assert find(HARBOR, ".*") == find(HARBOR, " ") == []


def test_find_tells_the_transcripts_apart():
    def where(text):
        return [
            (m.in_human, m.in_best, not (m.in_human or m.in_best), m.hypothesis) for m in find(heard(), text)
        ]

    assert where("lease") == [(True, True, False, 0)]
    assert where("pump") == [(True, False, False, 1)]
    assert where("bump") == [(False, True, False, 0)]
    assert where("train") == [(False, False, True, 1)]
    assert where("bump we") == []


@pytest.mark.parametrize(
    ("line", "text", "marked"),
    [("Straße, STRASSE", "strasse", ["Straße", "STRASSE"]), ("cafe\u0301 Łódź", "é lo", ["e\u0301 Łó"])],
)
def test_spans_are_slices_of_the_line(line, text, marked):
    assert [line[start:end] for start, end in spans(line, text)] == marked


@given(st.text("abéÉß ’'", max_size=12), st.text("abes '", max_size=3))
def test_what_is_found_can_be_highlighted(line, text):
    meeting = replace(HARBOR, utterances=(replace(HARBOR.utterances[0], text=line),))
    assert bool(find(meeting, text)) == bool(spans(line, text))


def test_the_whole_phrase_beats_scattered_words():
    hits = search("spare pump", map(Analysis, (FARM, HARBOR)), 5)
    assert [(hit.meeting, [line.index for line in hit.quote]) for hit in hits] == [
        (2, [1]),
        (1, [0, 1]),
    ]
    assert hits[0].line.score > hits[1].line.score
    assert [hit.meeting for hit in search('"spare pump"', map(Analysis, (FARM, HARBOR)))] == [2]


def test_words_match_by_stem_and_without_accents():
    analyses = [Analysis(FARM), Analysis(HARBOR)]
    assert [hit.line.text for hit in search("invoice", analyses)] == ["The invoices were late."]
    assert [hit.meeting for hit in search("the cafes", analyses)] == [2]
    assert search("volcano", analyses) == []
    assert len(search("pump", analyses, 1)) == 1


@pytest.mark.parametrize("derived", [False, True])
def test_a_hit_in_an_alternative_says_so(derived):
    (hit,) = search("train", [Analysis(heard(derived=derived))])
    assert (hit.line.text, hit.line.hypothesis > 0, hit.is_recognized) == ("the train", True, True)
    (hit,) = search("pump", [Analysis(heard(derived=derived))])
    assert (hit.is_recognized, hit.line.hypothesis > 0) == (False, False)


def test_many_meetings_leave_out_only_derived_lists():
    def count(derived, **options):
        return len(search("train", [Analysis(heard(derived=derived))] * 5, **options))

    assert (count(False), count(True), count(True, transcript="asr")) == (5, 0, 5)


def test_a_query_needs_a_word():
    with pytest.raises(InputError, match="no word"):
        search("?!", [Analysis(FARM)])


OFFICE = meeting_of("""
    Ana: It rains, and it is cold.
    Ana: The flu vaccine is late.
    Ben: We open the flu clinic on Saturdays.
    Ben: The IT desk closes on Saturday.
""")


@pytest.mark.parametrize(("query", "indices"), [("IT", [3]), ('"flu clinic" Saturday', [2])])
def test_an_acronym_and_a_quoted_part_are_taken_as_typed(query, indices):
    assert [hit.line.index for hit in search(query, [Analysis(OFFICE)])] == indices


def test_no_line_is_shown_in_two_passages():
    shown = [line.index for hit in search("flu clinic Saturday", [Analysis(OFFICE)]) for line in hit.quote]
    assert sorted(shown) == [1, 2, 3]
