from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.corpus.copies import as_captions
from meetsum_core.meeting import Meeting, Utterance
from meetsum_core.sources import open_source
from topics.invented import foreign_meeting, meeting_of

ORCHARD = open_source("orchard-planning")
FIRSTS = [topic.spans[0][0] for topic in ORCHARD.annotations.topics]


def firsts_of(meeting):
    return [chapter.first for chapter in Analysis(meeting).chapters]


@pytest.mark.parametrize(("speakers", "times"), [(True, True), (False, True), (True, False), (False, False)])
def test_the_samples_topics_are_found_in_any_kind_of_captions(speakers, times):
    captions, origins = as_captions(ORCHARD.meeting, speakers=speakers, times=times)
    found = [origins[first][0] for first in firsts_of(captions)]
    assert sum(min(abs(first - other) for other in found) <= 3 for first in FIRSTS[1:]) >= 3
    assert len(found) <= 2 * len(FIRSTS)  # the sample's labels leave out its greetings and side topics


def test_the_number_of_topics_grows_with_the_meeting():
    utterances = ORCHARD.meeting.utterances
    untimed = tuple(replace(utterance, start=None, end=None) for utterance in utterances)
    assert len(firsts_of(Meeting("a minute", utterances[:20]))) == 1
    assert len(firsts_of(Meeting("five minutes", utterances[:95]))) <= 3
    assert 12 <= len(firsts_of(Meeting("four hours", untimed * 9))) <= 50


def test_a_change_of_vocabulary_is_found_in_another_language():
    workshop = foreign_meeting("de").utterances
    garden = meeting_of(
        "Die Rosen im Garten haben wieder Läuse.",
        "Der Gärtner will die Hecke und die Rosen schneiden.",
        "Wir kaufen dann auch Dünger für den Rasen und die Hecke.",
    ).utterances
    found = firsts_of(Meeting("two subjects", workshop * 10 + garden * 18))
    assert found == [0, pytest.approx(len(workshop) * 10, abs=1)]


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 1, 8, 300, 1500]), st.sampled_from("aab"), st.none() | st.floats(0, 9999)
        ),
        min_size=1,
        max_size=8,
    )
)
def test_topics_cover_the_meeting_and_never_span_two_recordings(shapes):
    utterances = tuple(
        Utterance(str(n), f"kiln{n} " * words, start=start, recording=recording)
        for n, (words, recording, start) in enumerate(shapes)
    )
    with np.errstate(all="raise", under="ignore"):
        topics = Analysis(Meeting("any", utterances)).topics()
    assert (topics[0].first, topics[-1].last) == (0, len(utterances) - 1)
    assert all(one.last + 1 == other.first > one.first for one, other in pairwise(topics))
    assert all(len({u.recording for u in utterances[t.first : t.last + 1]}) == 1 for t in topics)
