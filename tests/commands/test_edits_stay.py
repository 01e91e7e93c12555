"""Edits stay with their meeting and their line, and a dropped line stays out."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

from meetsum_core import Analysis, Kind, Settings, open_source
from meetsum_core.common.outputs import FORMATS
from meetsum_core.export import Extras, render
from meetsum_core.settings import Curation, TopicChange
from meetsum_core.store.edits import Edits, store

BRIEFING = """[0:00] Speaker 1: Good evening, this is the nightly briefing for the ferry crew, as usual.
[0:10] Speaker 1: Life jackets are under the benches, and the muster point is the upper deck.
[0:20] Speaker 1: Flares are in the wheelhouse, and the spare radio hangs beside the galley door.
[0:30] Speaker 2: We agreed that the stern ramp is safe to lower tonight.
[0:40] Speaker 1: Tell the mate about any spill before you go ashore, and sign the log.
"""
BOARD = """[0:00] Noor: Welcome to the ferry committee, let us begin with the ramp.
[0:10] Anders: We decided to replace the north ramp before Easter.
[0:20] Pia: Barnaby is suspended for smuggling cigars, and Barnaby must return the cigars by Candlemas.
[0:30] Noor: So we agreed to hand that shift to the deck crew, and I will arrange the handover.
[0:40] Pia: Barnaby's smuggling is a real problem, and the suspended skipper appeals at Candlemas.
[0:50] Anders: I will ask the shipyard for a price on the ramp by Thursday.
"""
SECRETS = re.compile("barnaby|smuggl|cigar|suspend|candlemas|skipper", re.IGNORECASE)


def edits_of(path):
    return Edits(open_source(path).meeting)


def talk(seed, lines):
    chance = random.Random(seed)
    words = (
        "ramp tide fare deck crew rope fuel pier cargo ticket winter engine north we the of".split(),
    ) * 9
    return "".join(f"Speaker {n % 2 + 1}: {' '.join(map(chance.choice, words))}.\n" for n in range(lines))


@pytest.fixture
def briefed(write):
    edits = edits_of(path := write("week1.txt", BRIEFING))
    edits.rename("Speaker 1", "Noor")
    edits.toggle_drop(3)
    return path


@pytest.mark.parametrize("about", [None, "shift handover"])
def test_no_document_holds_a_word_that_only_dropped_lines_hold(write, about):
    edits = edits_of(path := write("board.txt", BOARD))
    for line in (2, 3, 4):
        edits.change_item(line, kind=Kind.ACTION, listed=True)
    analysis, settings = Analysis(open_source(path).meeting), Settings(about=about)
    assert SECRETS.search(render(analysis.view(settings, edits.curation), "keywords", "text"))
    other_browser = edits_of(path)
    other_browser.toggle_drop(2)
    other_browser.toggle_drop(4)
    view = analysis.view(settings, edits.curation)
    assert view.minutes.at(3)
    for kind in ("summary", "minutes", "keywords"):
        for format in FORMATS:
            page = render(view, kind, format, extras=Extras(full=True, with_transcript=True))
            assert not SECRETS.search(page), (kind, format)
    assert analysis.view(Settings(about="cigars"), edits.curation).summary == ()


def test_a_correction_pulls_in_no_other_item():
    analysis = Analysis(open_source("museum-exhibit").meeting)
    first, *others = (item.line.index for item in analysis.view().minutes.listed)
    left = analysis.view(curation=Curation(dropped=frozenset({first}))).minutes.listed
    assert [item.line.index for item in left] == [index for index in others if index != first]


@pytest.mark.parametrize("more", [1, 30, 2000])
@pytest.mark.parametrize("name", ["week1.txt", "later copy.txt"])
def test_edits_hold_as_the_file_grows(briefed, write, name, more):
    rest = "".join(f"[{n + 1}:00] {line}\n" for n, line in enumerate(talk(1, more).splitlines()))
    grown = edits_of(write(name, BRIEFING + rest))
    assert (grown.curation, grown.notices) == (Curation(dropped={3}, names={"Speaker 1": "Noor"}), ())


def test_a_browser_on_the_short_file_and_one_on_the_grown_file_share_their_edits(write):
    early = edits_of(path := write("live.txt", talk(1, 5)))
    late = edits_of(write("live.txt", talk(1, 300)))
    late.toggle_drop(2)
    late.toggle_drop(250)
    assert early.curation.dropped == {2}
    early.toggle_drop(1)
    assert edits_of(path).curation.dropped == {1, 2, 250}


def test_a_dropped_line_stays_dropped_when_its_loop_is_shortened(write):
    said = BRIEFING + "[0:50] Speaker 2: The mate was fined" + ", and the tide" * 6 + ".\n"
    path = write("loop.txt", said + BRIEFING.replace("[0:", "[1:"))
    Edits(open_source(path, as_is=True).meeting).toggle_drop(5)
    assert edits_of(path).curation.dropped == {5}


def test_a_dropped_caption_stays_dropped_when_its_sentence_goes_on(write):
    edits_of(write("live.txt", BRIEFING + "[0:50] Speaker 2: The mate was fined")).toggle_drop(5)
    whole = "[0:50] Speaker 2: The mate was fined last week at the customs house in town for it.\n"
    assert edits_of(write("live.txt", BRIEFING + whole)).curation.dropped == {5}


@pytest.mark.parametrize("name", ["week2.txt", "next/week1.txt", "week1.txt"])
@pytest.mark.parametrize("instead", ["is not safe", "is unsafe", "is jammed"])
def test_next_weeks_briefing_is_untouched_and_names_the_other_file(briefed, write, name, instead):
    edits = edits_of(write(name, BRIEFING.replace("is safe", instead)))
    assert edits.curation == Curation()
    assert str(briefed) in edits.notices[0]
    assert edits.take_over() == 1
    assert edits_of(name).curation == Curation(names={"Speaker 1": "Noor"})


@pytest.mark.parametrize("name", ["february.txt", "january.txt"])
def test_a_recurring_meeting_with_one_passage_of_its_own_is_another_meeting(write, name):
    edits_of(write("january.txt", talk(1, 60) + talk(2, 12) + talk(3, 60))).rename("Speaker 1", "Noor")
    edits = edits_of(
        write(
            name,
            talk(1, 60)
            + "Speaker 2: Gulls nested in our lifeboat, so it stays put till June.\n" * 2
            + BOARD.replace("[0:", "").replace("0] ", " ")
            + talk(3, 60),
        )
    )
    assert edits.curation == Curation()
    assert edits.lookalike


def test_taking_over_leaves_the_other_files_edits_alone_and_can_be_undone(briefed, write):
    edits = edits_of(write("copy.txt", BRIEFING.replace("galley", "galey")))
    edits.take_over()
    edits.toggle_pin(0)
    assert edits_of(briefed).curation == Curation(dropped={3}, names={"Speaker 1": "Noor"})
    assert edits_of("copy.txt").curation == Curation({0}, {3}, {"Speaker 1": "Noor"})
    edits.undo()
    edits.undo()
    assert edits_of("copy.txt").curation == Curation()


def test_every_kind_of_edit_follows_its_line_when_lines_come_before_it(write):
    edits = edits_of(path := write("call.txt", BOARD))
    edits.change_item(
        5, kind=Kind.ACTION, listed=True, wording="Get a price.", owner="Pia", due="", done=True
    )
    edits.reassign(1, "Pia")
    edits.change_topic((), 5, TopicChange(title="The price"))
    edits.rename("Pia", "Pia Lund")
    meeting = open_source(write(path.name, "[0:00] Noor: Is it on?\n" + BOARD)).meeting
    view = Analysis(meeting).view(curation=Edits(meeting).curation)
    item = view.minutes.at(6)
    assert (item.wording, item.owner, item.due, item.done) == ("Get a price.", "Pia Lund", None, True)
    assert view.speaker(2) == view.speaker(3) == "Pia Lund"
    assert (view.topics[-1].first, view.topics[-1].title) == (6, "The price")


def test_edits_that_the_first_release_saved_apply_to_the_repaired_text_and_migrate():
    """That release wrote the file in released_edits/."""
    folder = shutil.copytree(Path(__file__).with_name("released_edits"), store.default_folder())
    meeting = open_source(folder / "ferry.vtt").meeting
    assert meeting.notices and len(meeting.speakers) == 2
    saved = Curation({0, 3}, {2}, {meeting.speakers[1]: "Anders Holm"}, {3: "fares"})
    edits = Edits(meeting)
    assert (edits.curation, edits.notices) == (saved, ())
    edits.toggle_pin(1)
    edits.undo()
    assert [json.loads(path.read_text())["version"] for path in folder.glob("*.json")] == [2]
    assert Edits(meeting).curation == saved
